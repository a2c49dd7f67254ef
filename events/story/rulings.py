"""The GM's word."""

from events.base import StoryEvent
from events.ids import FighterId
from events.marks import Audience, Quoted


class RulingMade(StoryEvent, frozen=True, tag="ruling.made"):
    """The action's other events are the GM's word, not the outcome of a rule."""

    audience = Audience.ALONGSIDE

    fighter: FighterId | None
    reason: Quoted[str]


AnyEvent = RulingMade
