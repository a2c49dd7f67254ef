"""How the uses of weapons are counted."""

from typing import assert_never

from msgspec.structs import replace

from events.story.weapons import AnyEvent, RangeExceeded, WeaponRestocked, WeaponUsed
from projections.fighter import Uses
from projections.fold.state_updates import with_fighter, without
from projections.state import State


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case WeaponUsed():
            fighter, now = state.fighters[event.fighter], state.period(event.per) if event.per else ()
            used = fighter.weapons_used.get(event.weapon, Uses(now, 0)).plus(now, event.delta)
            return with_fighter(state, replace(fighter, weapons_used={**fighter.weapons_used, event.weapon: used}))
        case WeaponRestocked():
            fighter = state.fighters[event.fighter]
            return with_fighter(state, replace(fighter, weapons_used=without(fighter.weapons_used, event.weapon)))
        case RangeExceeded():
            return state
        case _:
            assert_never(event)
