"""How fighters come, change and go."""

from typing import assert_never

from msgspec.structs import replace

from events.ids import ActionId
from events.story.roster import (
    AnyEvent,
    FighterEntered,
    FighterJoined,
    FighterLeft,
    FighterRenamed,
    FighterRetired,
    SheetWritten,
    SideChanged,
    StatusChanged,
    TracksSized,
)
from events.values import Sheet
from projections.fold.pieces import fresh_exchange, with_fighter, without
from projections.state import Fighter, State
from rules.stress import Boxes


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case FighterJoined():
            return with_fighter(state, Fighter(event.fighter, event.name, event.side, event.numbered))
        case FighterRetired():
            aspects = {key: kept for key, kept in state.aspects.items() if kept.fighter != event.fighter}
            return replace(state, fighters=without(state.fighters, event.fighter), aspects=aspects)
        case FighterEntered() if state.fighters[event.fighter].encounter != event.encounter:
            return with_fighter(state, _entering(state.fighters[event.fighter], event.encounter))
        case FighterEntered() | FighterLeft():
            return state  # `order.set` says who is there
        case FighterRenamed():
            return with_fighter(state, replace(state.fighters[event.fighter], name=event.name, numbered=event.numbered))
        case SideChanged():
            return with_fighter(state, replace(state.fighters[event.fighter], side=event.side))
        case StatusChanged():
            return with_fighter(state, replace(state.fighters[event.fighter], status=event.status))
        case SheetWritten():
            return with_fighter(state, _rewritten(state.fighters[event.fighter], event.sheet))
        case TracksSized():
            fighter = state.fighters[event.fighter]
            marks = {name: track.marked for name, track in fighter.tracks.items()}
            tracks = {name: Boxes(size, marks.get(name, frozenset())) for name, size in event.tracks.items()}
            return with_fighter(state, replace(fighter, tracks=tracks, slots=event.slots, quality=event.quality))
        case _:
            assert_never(event)


def _entering(fighter: Fighter, encounter: ActionId) -> Fighter:
    return replace(
        fresh_exchange(fighter),
        encounter=encounter,
        status="active",
        zone=None,
        guard=None,
        repairs=0,
        armor_recovered=False,
        struck_since_turn=False,
    )


def _rewritten(fighter: Fighter, sheet: Sheet) -> Fighter:
    """A skill or a weapon that leaves the sheet is no longer a habit. Its name may have been a secret."""
    had, has = ({*each.skills, *(weapon.name for weapon in each.weapons)} for each in (fighter.sheet, sheet))
    habits = {habit: name for habit, name in fighter.habits.items() if name in has or name not in had}
    return replace(fighter, sheet=sheet, habits=habits)
