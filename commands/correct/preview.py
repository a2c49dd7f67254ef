"""What a correction would do, before it is written."""

from typing import Any

from msgspec.structs import replace

from commands.correct.corrections import Patch, correct
from commands.request import permissions
from commands.request.draft import Draft
from events.commands.corrections import AnyCorrection
from projections.history.ledger import Seat
from projections.history.table import Table
from projections.lens.visibility import Lens
from projections.queries.report import fighter_report
from projections.state import Fighter, State
from projections.timeline import timeline


def affected(before: State, after: State) -> list[tuple[Fighter | None, Fighter | None]]:
    """Each fighter whom a correction changes, before and after."""
    pairs = [(before.fighters.get(key), after.fighters.get(key)) for key in before.fighters | after.fighters]
    return [
        (old, new)
        for old, new in pairs
        if not old or not new or old.name != new.name or fighter_report(before, old) != fighter_report(after, new)
    ]


def patch_report(lens: Lens, patch: Patch) -> dict[str, Any]:
    before = lens.table.state
    return {
        "patch": patch.token,
        "changes": [
            {
                "action": change.action,
                "before": change.old and timeline.say(lens, change.old),
                "after": change.new and timeline.say(lens, change.new, patch.state),
            }
            for change in patch.changes
        ],
        "fighters": {
            named.name: {
                "before": old and fighter_report(before, old),
                "after": new and fighter_report(patch.state, new),
            }
            for old, new in affected(before, patch.state)
            if (named := new or old)
        },
        "conflicts": [
            {"action": each.action, "reason": each.reason} | ({"dice": each.dice} if each.dice else {})
            for each in patch.conflicts
        ],
    }


def preview(table: Table, seat: Seat, command: AnyCorrection) -> Patch:
    """What a correction would do. It takes no lock, writes nothing and rolls nothing."""
    permissions.check_kind(seat, command)
    return correct(table, replace(command, preview=True), Draft(table.moment, None))[1]
