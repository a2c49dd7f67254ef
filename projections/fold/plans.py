"""Which plan is in play, and which of its waves have come."""

from typing import assert_never

from msgspec.structs import replace

from events.story.plans import AnyEvent, PlanStarted, WaveCalled
from projections.state import State


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case PlanStarted():
            return replace(state, plan=event.plan, waves_called=())
        case WaveCalled():
            return replace(state, waves_called=(*state.waves_called, event.wave))
        case _:
            assert_never(event)
