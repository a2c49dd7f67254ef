"""How fate points change."""

from typing import assert_never

from msgspec.structs import replace

from events.story.points import (
    AnyEvent,
    CompelDropped,
    Compelled,
    CompelOffered,
    PointsChanged,
    PointsOwed,
    PoolChanged,
    PoolOwed,
)
from projections.fold.proposals import note_refresh
from projections.fold.state_updates import with_fighter, without
from projections.state import CompelOffer, State


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case PointsChanged():
            fighter = state.fighters[event.fighter]
            return with_fighter(note_refresh(state, event), replace(fighter, points=fighter.points + event.delta))
        case PointsOwed():
            fighter = state.fighters[event.fighter]
            return with_fighter(state, replace(fighter, owed=fighter.owed + event.delta))
        case PoolChanged():
            return replace(state, pool=state.pool + event.delta)
        case PoolOwed():
            return replace(state, pool_owed=state.pool_owed + event.delta)
        case CompelOffered():
            offer = CompelOffer(event.fighter, event.aspect, event.text, event.complication, event.by)
            return replace(state, compels={**state.compels, event.fighter: offer})
        case Compelled(offered=True) | CompelDropped():
            return replace(state, compels=without(state.compels, event.fighter))
        case Compelled():
            return state
        case _:
            assert_never(event)
