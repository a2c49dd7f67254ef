"""How scenes, game sessions and milestones advance the clock."""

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
            recent = (each for each in state.milestones if each.session >= clock.session - 1)
            if event.ends_scenario:
                clock = replace(clock, scenario=clock.scenario + 1)
            return replace(state, clock=clock, milestones=(*recent, Advancement(event.size, clock.session)))
        case MilestoneTaken():
            due = state.milestone_due(event.fighter)
            taken = (
                replace(each, taken=(*each.taken, event.fighter)) if each is due else each for each in state.milestones
            )
            return replace(state, milestones=tuple(taken))
        case _:
            assert_never(event)
