"""The GM's rulings."""

from events.base import StoryEvent
from events.field_markers import Audience, Quoted
from events.ids import FighterId


class RulingMade(StoryEvent, frozen=True, tag="ruling.made"):
    """Says that the action's other events were set by the GM, and are not the outcome of a rule."""

    audience = Audience.ALONGSIDE

    fighter: FighterId | None
    reason: Quoted[str]


AnyEvent = RulingMade
