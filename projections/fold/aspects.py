"""How aspects, free invokes and boosts change."""

from typing import assert_never

from msgspec.structs import replace

from events.story.aspects import AnyEvent, AspectCreated, AspectRemoved, BoostsChanged, InvokesChanged
from projections.fold.pieces import with_aspect, with_fighter, without
from projections.state import Aspect, State


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case BoostsChanged():
            fighter = state.fighters[event.fighter]
            return with_fighter(state, replace(fighter, boosts=fighter.boosts + event.delta))
        case InvokesChanged():
            aspect = state.aspects[event.aspect]
            invokes = {**aspect.invokes, event.holder: aspect.invokes.get(event.holder, 0) + event.delta}
            return with_aspect(
                state, replace(aspect, invokes={holder: left for holder, left in invokes.items() if left})
            )
        case AspectCreated():
            return with_aspect(state, Aspect(event.aspect, event.text, event.sort, event.fighter, event.zone))
        case AspectRemoved():
            return replace(state, aspects=without(state.aspects, event.aspect))
        case _:
            assert_never(event)
