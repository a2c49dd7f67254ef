"""Preview imported characters, add them to a campaign or a plan, and export a campaign's roster."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from commands.request.parsing import options_of
from commands.write.writer import Answer, Writer
from events.commands.encounter import Open
from events.commands.plans import Prepare
from events.errors import Refused
from events.ids import GM_SEAT, FighterId, SeatId
from importers.character_builder import ParsedCharacter
from importers.fit_to_campaign import Candidate, Destination, Mend, candidates, joins
from importers.spreadsheet.roster_export import roster_csv
from projections.queries.plans import name_of
from projections.queries.roster import as_join
from projections.queries.sheet_merge import fields_of
from projections.state import State


def preview(state: State, found: Sequence[ParsedCharacter], mends: Sequence[Mend]) -> list[Candidate]:
    names = tuple(fighter.name for fighter in state.fighters.values())
    return candidates(found, mends, Destination(state.preset, state.options, names, state.fight is not None))


def preview_in_plan(plan: Prepare, found: Sequence[ParsedCharacter], mends: Sequence[Mend]) -> list[Candidate]:
    """Preview characters as a plan's foes. Names cannot clash there, since like foes are numbered as they enter."""
    options, foes = options_of(Open("", plan.preset, plan.options)), tuple(map(name_of, plan.foes))
    return candidates(found, mends, Destination(plan.preset, options, (), True, foes))


def with_foes(plan: Prepare, found: Sequence[ParsedCharacter], mends: Sequence[Mend]) -> Prepare:
    return replace(plan, foes=(*plan.foes, *map(fields_of, joins(preview_in_plan(plan, found, mends)))))


def add(
    writer: Writer,
    found: Sequence[ParsedCharacter],
    mends: Sequence[Mend],
    by: SeatId = GM_SEAT,
    key: str | None = None,
) -> tuple[Answer, list[Candidate]]:
    """Add the characters in one request, so that one undo removes them all.

    Names are checked under the write lock, since a `join` of a known name rewrites that sheet.
    """
    prepared = preview(writer.view.state, found, mends)
    if key and any(each.problem and not each.leave_out for each in prepared):
        # A repeat finds its own names taken, and must get its first answer. Anything else that
        # this writes is rolled back by the refusal below.
        as_before = preview(replace(writer.view.state, fighters={}), found, mends)
        with suppress(Refused):
            answer = writer.submit(joins(as_before), by, key)
            if not writer.rows:
                return answer, as_before
    return writer.submit(joins(prepared), by, key), prepared


def roster(state: State) -> bytes:
    """Return the roster as CSV, without any mob that has nobody left, since that could not join again."""
    left = {each.id: each for each in state.fighters.values() if not each.wiped_out}
    sheets = (
        replace(as_join(state, each), crew=tuple(FighterId(left[id].name) for id in each.crew if id in left))
        for each in left.values()
    )
    return roster_csv(sorted(sheets, key=lambda join: bool(join.crew)))  # as they would join
