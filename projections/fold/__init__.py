"""Folding story events into the state. A fold applies recorded outcomes: it never consults a rule, die or clock."""

from collections.abc import Iterable

from events.base import StoryEvent
from events.log.kinds import handlers
from projections.state import State

EVOLVE = handlers(__name__, "evolve")


def fold(state: State, events: Iterable[StoryEvent]) -> State:
    for event in events:
        state = EVOLVE[type(event)](state, event)
    return state
