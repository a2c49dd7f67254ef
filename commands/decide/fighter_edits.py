"""Changing a fighter who is on the roster already."""

from collections.abc import Collection, Mapping
from typing import Any

from msgspec.structs import replace

from commands.decide.context import Context
from commands.decide.foe_numbering import renumber_revealed
from commands.decide.sheets import write_sheet
from commands.request.parsing import changed_join
from events import ids
from events.commands.roster import Join
from events.errors import Refused
from events.ids import FighterId
from events.story.points import PointsChanged, PoolChanged
from events.story.roster import FighterRenamed, SideChanged, StatusChanged
from events.values import Gear, PointsReason
from projections.fighter import Fighter
from projections.queries.points import is_pc, refresh_of
from projections.queries.roster import as_join, namesake
from projections.queries.rule_sets import gear_names
from projections.queries.track_layout import gear_slots
from rules.options import Options


def set_secrecy(context: Context, fighter_id: FighterId, wanted: Join) -> None:
    context.set_hidden(fighter_id, bool(wanted.hidden))
    context.set_hidden(ids.sheet(fighter_id), wanted.sheet_hidden)


def rewrite(
    context: Context,
    fighter: Fighter,
    changes: dict[str, Any],
    fresh: Collection[Gear] = (),
    reworded: Mapping[str, str] | None = None,
) -> None:
    """Apply changes to a fighter's name, side, secrecy, sheet and fate points."""
    if stray := sorted({"zone", "fresh", "boosts"} & changes.keys()):
        raise Refused(f"`{stray[0]}` says how someone comes in, and is no part of a sheet.", "set")
    now = as_join(context.state, fighter)
    wanted = _with_gear_changed(now, changed_join(now, changes), fresh, context.in_force.options)
    if wanted.role != "object" and "crew" not in changes:
        wanted = replace(wanted, crew=())
    # 1 if they become a player character, and -1 if they cease to be one.
    promoted = 0
    if context.rules.only_player_characters_have_points and is_pc(wanted) != is_pc(fighter):
        promoted = 1 if is_pc(wanted) else -1
        wanted = _with_points_to_match(wanted, changes)
    revealed = fighter.id in context.state.hidden and not wanted.hidden
    set_secrecy(context, fighter.id, wanted)
    if revealed and wanted.name == fighter.name:
        renumber_revealed(context, fighter)
    if wanted.name != fighter.name:
        if (other := namesake(context.state, wanted.name)) and other.id != fighter.id:
            raise Refused(f"There is already a fighter named {other.name}.", "name")
        context.emit(FighterRenamed(fighter.id, wanted.name))
    if wanted.side != fighter.side:
        context.emit(SideChanged(fighter.id, wanted.side))
    write_sheet(context, fighter, wanted, reworded, sent_notes="notes" in changes)
    if fighter.wiped_out and context.fighter(fighter.id).members:
        context.emit(StatusChanged(fighter.id, "active"))
    if wanted.fate_points is not None and wanted.fate_points != fighter.points:
        why: PointsReason = "start" if promoted > 0 else "ruling"
        context.emit(PointsChanged(fighter.id, wanted.fate_points - fighter.points, why))
    fight = context.state.fight
    if promoted and fight and fighter.encounter == fight.id and context.state.pool + promoted >= 0:
        context.emit(PoolChanged(promoted, "start"))


def _with_gear_changed(now: Join, wanted: Join, fresh: Collection[Gear], options: Options) -> Join:
    """Drop the consequences and marks of gear that is removed or replaced."""
    if missing := [each for each in fresh if not getattr(wanted, each)]:
        raise Refused(f"{wanted.name} has no {missing[0]} to replace.", "fresh")
    worn = gear_names(wanted)
    dropped = {*fresh, *(gear for gear, name in gear_names(now).items() if name and not worn[gear])}
    gone = gear_slots(now, options).keys() - gear_slots(wanted, options).keys() | dropped
    return replace(
        wanted,
        consequences={slot: text for slot, text in wanted.consequences.items() if slot not in gone},
        marked={track: marks for track, marks in wanted.marked.items() if track not in dropped & {"shield"}},
    )


def _with_points_to_match(wanted: Join, changes: Collection[str]) -> Join:
    """Set the refresh and fate points that go with a new role, unless the edit sets them itself."""
    if "refresh" not in changes:
        wanted = replace(wanted, refresh=(wanted.refresh or None) if is_pc(wanted) else None)
    if "fate_points" in changes:
        return wanted
    return replace(wanted, fate_points=max(wanted.fate_points or 0, refresh_of(wanted)) if is_pc(wanted) else 0)
