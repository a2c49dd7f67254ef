"""How a task opens."""

from typing import assert_never

from msgspec.structs import replace

from events.story.tasks import AnyEvent, TaskBegun
from projections.fold.state_updates import with_roll
from projections.open_rolls import OpenTask
from projections.state import State


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case TaskBegun():
            if event.leg_of and event.opponent and (contest := state.contests.get(event.leg_of)):
                met = replace(contest, rivals=contest.rivals | {event.by: event.opponent, event.opponent: event.by})
                state = replace(state, contests=state.contests | {met.id: met})
            return with_roll(state, OpenTask(id=event.roll, by=event.by, task=event, begun_in=state.period("exchange")))
        case _:
            assert_never(event)
