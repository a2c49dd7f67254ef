"""How a task opens."""

from typing import assert_never

from events.story.tasks import AnyEvent, TaskBegun
from projections.fold.pieces import with_roll
from projections.state import OpenTask, State


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case TaskBegun():
            return with_roll(state, OpenTask(id=event.roll, by=event.by, task=event))
        case _:
            assert_never(event)
