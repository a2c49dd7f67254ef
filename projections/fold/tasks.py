"""How a task opens."""

from typing import assert_never

from events.story.tasks import AnyEvent, TaskBegun
from projections.fold.pieces import with_roll
from projections.open_rolls import OpenTask
from projections.state import State


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case TaskBegun():
            return with_roll(state, OpenTask(id=event.roll, by=event.by, task=event, begun_in=state.period("exchange")))
        case _:
            assert_never(event)
