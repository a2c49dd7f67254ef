"""How aspects, free invokes and boosts change."""

from typing import assert_never

from msgspec.structs import replace

from events.story.aspects import (
    AnyEvent,
    AspectCreated,
    AspectKept,
    AspectRemoved,
    AspectReworded,
    BoostNamed,
    BoostsChanged,
    InvokesChanged,
)
from projections.fighter import Fighter
from projections.fold.state_updates import with_aspect, with_fighter, without
from projections.state import Aspect, State


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case BoostsChanged():
            return with_fighter(state, _with_boosts(state.fighters[event.fighter], event))
        case BoostNamed():
            fighter = state.fighters[event.fighter]
            return with_fighter(state, replace(fighter, boost_names=(*fighter.boost_names, event.name)))
        case InvokesChanged():
            aspect = state.aspects[event.aspect]
            invokes = {**aspect.invokes, event.holder: aspect.invokes.get(event.holder, 0) + event.delta}
            return with_aspect(
                state, replace(aspect, invokes={holder: left for holder, left in invokes.items() if left})
            )
        case AspectCreated():
            made = Aspect(event.aspect, event.text, event.sort, event.fighter, event.zone, lasting=event.lasting)
            return with_aspect(state, made)
        case AspectReworded():
            new = replace(
                state.aspects[event.was], id=event.aspect, text=event.text, revealed_separately=False, awaits_name=False
            )
            kept = (new if each.id == event.was else each for each in state.aspects.values())
            return replace(state, aspects={each.id: each for each in kept})
        case AspectKept():
            return with_aspect(state, replace(state.aspects[event.aspect], lasting=event.lasting))
        case AspectRemoved():
            return replace(state, aspects=without(state.aspects, event.aspect))
        case _:
            assert_never(event)


def _with_boosts(fighter: Fighter, event: BoostsChanged) -> Fighter:
    """Add or remove boosts. If no name is given, unnamed boosts are removed first."""
    boosts, names = fighter.boosts + event.delta, list(fighter.boost_names)
    if event.name and event.delta > 0:
        names.append(event.name)
    elif event.name:
        names.remove(event.name)
    return replace(fighter, boosts=boosts, boost_names=tuple(names[:boosts]))
