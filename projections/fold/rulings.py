"""A ruling changes nothing by itself: the other events of its action make the change."""

from typing import assert_never

from events.story.rulings import AnyEvent, RulingMade
from projections.state import State


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case RulingMade():
            return state
        case _:
            assert_never(event)
