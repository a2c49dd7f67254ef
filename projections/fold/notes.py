"""Narration changes nothing."""

from typing import assert_never

from events.story.notes import AnyEvent, Narrated
from projections.state import State


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case Narrated():
            return state
        case _:
            assert_never(event)
