"""How time passes."""

from typing import assert_never

from msgspec.structs import replace

from events.story.campaign import AnyEvent, MilestoneReached, MilestoneTaken, ScenePassed, SessionBegan
from projections.state import Advancement, State


def evolve(state: State, event: AnyEvent) -> State:
    clock = state.clock
    match event:
        case ScenePassed():
            return replace(state, clock=replace(clock, scene=clock.scene + 1))
        case SessionBegan():
            return replace(state, clock=replace(clock, session=clock.session + 1))
        case MilestoneReached():
            reached = Advancement(event.size, clock.session)
            return replace(
                state, clock=replace(clock, scenario=clock.scenario + event.ends_scenario), milestone=reached
            )
        case MilestoneTaken():
            assert state.milestone
            return replace(state, milestone=replace(state.milestone, taken=(*state.milestone.taken, event.fighter)))
        case _:
            assert_never(event)
