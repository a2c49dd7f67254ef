"""What a correction would do, before it is written."""

from typing import NotRequired, TypedDict

from msgspec.structs import replace

from commands.correct.corrections import correct
from commands.correct.patches import Conflict, Patch
from commands.request import permissions
from commands.request.draft import Draft
from events.commands.corrections import AnyCorrection
from events.ids import ActionId
from projections.fighter import Fighter
from projections.history.campaign_view import CampaignView
from projections.history.ledger import Seat
from projections.lens.visibility import Lens
from projections.open_rolls import Stage
from projections.queries.state_report import FighterReport, fighter_report
from projections.state import State
from projections.timeline import timeline


class LineChange(TypedDict):
    action: ActionId
    before: str | None
    after: str | None


class FighterChange(TypedDict):
    before: FighterReport | None
    after: FighterReport | None


class ConflictReport(TypedDict):
    action: str  # with a `stage`, the roll's id
    reason: str
    dice: NotRequired[int]  # how many are missing
    stage: NotRequired[Stage]  # at which the roll waits for a choice


class PatchReport(TypedDict):
    """What a correction would do."""

    patch: str
    changes: list[LineChange]
    fighters: dict[str, FighterChange]
    conflicts: list[ConflictReport]
    needless: list[ActionId]
    settles: list[ActionId]


def affected(before: State, after: State) -> list[tuple[Fighter | None, Fighter | None]]:
    """Return each fighter whom a correction changes, before and after."""
    pairs = [(before.fighters.get(key), after.fighters.get(key)) for key in before.fighters | after.fighters]
    return [
        (old, new)
        for old, new in pairs
        if not old or not new or old.name != new.name or fighter_report(before, old) != fighter_report(after, new)
    ]


def _conflict(conflict: Conflict) -> ConflictReport:
    report: ConflictReport = {"action": conflict.roll or conflict.action, "reason": conflict.reason}
    if conflict.dice:
        report["dice"] = conflict.dice
    if conflict.roll:
        report["stage"] = conflict.state.open_rolls[conflict.roll].stage
    return report


def patch_report(lens: Lens, patch: Patch) -> PatchReport:
    before = lens.view.state
    return {
        "patch": patch.token,
        "changes": [
            {
                "action": change.action,
                "before": timeline.action_text(lens, change.old) if change.old else None,
                "after": timeline.action_text(lens, change.new, patch.state) if change.new else None,
            }
            for change in patch.changes
        ],
        "fighters": {
            named.name: {
                "before": fighter_report(before, old) if old else None,
                "after": fighter_report(patch.state, new) if new else None,
            }
            for old, new in affected(before, patch.state)
            if (named := new or old)
        },
        "conflicts": [_conflict(each) for each in patch.conflicts],
        "needless": list(patch.needless),
        "settles": list(patch.settles),
    }


def preview(view: CampaignView, seat: Seat, command: AnyCorrection) -> Patch:
    """Return what a correction would do. It takes no lock, writes nothing and rolls nothing."""
    permissions.check_kind(seat, command)
    return correct(view, replace(command, preview=True), Draft(view.moment, None))[1]
