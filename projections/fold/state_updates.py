"""Helpers for the folds: each returns a copy of the state, or of a part of it, with one thing changed."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from events.ids import FighterId
from projections.fighter import Fighter
from projections.open_rolls import OpenRoll
from projections.state import Aspect, Encounter, State
from rules.stress import Boxes

K = TypeVar("K")
V = TypeVar("V")


def without(things: dict[K, V], key: K) -> dict[K, V]:
    kept = things.copy()
    kept.pop(key, None)
    return kept


def with_fighter(state: State, fighter: Fighter) -> State:
    return replace(state, fighters={**state.fighters, fighter.id: fighter})


def with_aspect(state: State, aspect: Aspect) -> State:
    return replace(state, aspects={**state.aspects, aspect.id: aspect})


def with_roll(state: State, roll: OpenRoll) -> State:
    return replace(state, open_rolls={**state.open_rolls, roll.id: roll})


def with_habit(state: State, fighter_id: FighterId, habit: str, value: str) -> State:
    fighter = state.fighters[fighter_id]
    if fighter.habits.get(habit) == value:
        return state
    return with_fighter(state, replace(fighter, habits={**fighter.habits, habit: value}))


def encounter_of(state: State) -> Encounter:
    if state.encounter is None:
        raise LookupError("An event of an encounter comes before any has opened")
    return state.encounter


def with_boxes(fighter: Fighter, track: str, boxes: Iterable[int], marked: bool) -> Fighter:
    """Return the fighter with these boxes of a track marked or cleared."""
    old = fighter.tracks[track]
    new = Boxes(old.size, old.marked.union(boxes) if marked else old.marked.difference(boxes))
    return replace(fighter, tracks={**fighter.tracks, track: new})


def reset_for_exchange(fighter: Fighter) -> Fighter:
    """Return the fighter with everything reset that lasts for one exchange."""
    return replace(fighter, acted=False, had_turn=False, shield_hit=False, recharged=False, penalty=0)
