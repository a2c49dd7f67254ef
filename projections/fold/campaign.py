"""How time passes."""

from typing import assert_never

from msgspec.structs import replace

from events.story.campaign import AnyEvent, MilestoneReached, ScenePassed, SessionBegan
from projections.state import State


def evolve(state: State, event: AnyEvent) -> State:
    clock = state.clock
    match event:
        case ScenePassed():
            return replace(state, clock=replace(clock, scene=clock.scene + 1))
        case SessionBegan():
            return replace(state, clock=replace(clock, session=clock.session + 1))
        case MilestoneReached():
            return replace(state, clock=replace(clock, scenario=clock.scenario + event.ends_scenario))
        case _:
            assert_never(event)
