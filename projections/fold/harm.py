"""How stress and consequences come and go."""

from typing import assert_never

from msgspec.structs import replace

from events.story.harm import (
    AnyEvent,
    ConsequenceCleared,
    ConsequenceTaken,
    ConsequenceTreated,
    StressCleared,
    StressMarked,
)
from projections.fold.state_updates import with_aspect, with_boxes, with_fighter, without
from projections.state import Aspect, State


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case StressMarked():
            return with_fighter(state, with_boxes(state.fighters[event.fighter], event.track, event.boxes, True))
        case StressCleared():
            return with_fighter(state, with_boxes(state.fighters[event.fighter], event.track, event.boxes, False))
        case ConsequenceTaken():
            if event.slot == "shield" and event.absorbed:
                state = with_fighter(
                    state, replace(state.fighters[event.fighter], shield_hit=True, shield_hit_since_turn=True)
                )
            return with_aspect(state, _consequence(state, event))
        case ConsequenceTreated():
            wound = state.aspects[event.aspect]
            return with_aspect(
                state, replace(wound, text=event.text, treated=state.clock, awaits_name=event.awaits_name)
            )
        case ConsequenceCleared():
            return replace(state, aspects=without(state.aspects, event.aspect))
        case _:
            assert_never(event)


def _consequence(state: State, event: ConsequenceTaken) -> Aspect:
    return Aspect(
        event.aspect,
        event.text,
        "consequence",
        event.fighter,
        slot=event.slot,
        taken_in=state.fight.id if state.fight and not (event.carried or event.ruled) else None,
        taken_at=state.clock,
        taken_under=state.preset,
        defining=event.defining,
    )
