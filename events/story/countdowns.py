"""Countdowns."""

from events.base import StoryEvent
from events.field_markers import Audience
from events.ids import CountdownId


class CountdownEvent(StoryEvent, frozen=True):
    countdown: CountdownId
    name: str  # as it read at the time


class CountdownAdded(CountdownEvent, frozen=True, tag="countdown.added"):
    audience = Audience.IN_SIGHT
    recapped = True

    boxes: int
    each_exchange: bool
    lasting: bool


class CountdownTicked(CountdownEvent, frozen=True, tag="countdown.ticked"):
    audience = Audience.IN_SIGHT
    recapped = True

    change: int
    left: int  # boxes still clear


class CountdownRemoved(CountdownEvent, frozen=True, tag="countdown.removed"):
    audience = Audience.IN_SIGHT
    recapped = True

    left: int


AnyEvent = CountdownAdded | CountdownTicked | CountdownRemoved
