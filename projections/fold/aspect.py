"""How events change aspects and consequences."""

from msgspec.structs import replace

from events.story import aspect as e
from projections.fold.fighter import with_fighter
from projections.state import Aspect, State


def _with(state: State, aspect: Aspect) -> State:
    return replace(state, aspects={**state.aspects, aspect.id: aspect})


def evolve(state: State, event: e.AspectEvent) -> State:
    match event:
        case e.InvokesChanged():
            aspect = state.aspects[event.aspect]
            invokes = {**aspect.invokes, event.holder: aspect.invokes.get(event.holder, 0) + event.delta}
            return _with(state, replace(aspect, invokes={holder: left for holder, left in invokes.items() if left}))
        case e.AspectCreated():
            return _with(state, Aspect(event.aspect, event.text, event.sort, event.fighter, event.zone))
        case e.ConsequenceTaken():
            taken_in = state.fight.id if state.fight and not event.carried else None
            if event.slot == "shield" and event.absorbed:
                state = with_fighter(state, replace(state.fighters[event.fighter], struck=True, struck_since_turn=True))
            return _with(
                state,
                Aspect(event.aspect, event.text, "consequence", event.fighter, slot=event.slot, taken_in=taken_in),
            )
        case e.ConsequenceTreated():
            return _with(state, replace(state.aspects[event.aspect], text=event.text, treated=state.clock))
        case e.AspectRemoved() | e.ConsequenceCleared():
            return replace(state, aspects={key: kept for key, kept in state.aspects.items() if key != event.aspect})
        case e.Compelled():
            return state
    raise TypeError(f"No fold for {event!r}")
