"""A ruling's own events make its change."""

from typing import assert_never

from events.story.rulings import AnyEvent, RulingMade
from projections.state import State


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case RulingMade():
            return state
        case _:
            assert_never(event)
