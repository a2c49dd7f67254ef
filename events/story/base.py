"""Fields that events of several subjects share."""

from msgspec import field

from events.base import StoryEvent
from events.ids import AspectId, FighterId, RollId


class FighterEvent(StoryEvent, frozen=True):
    fighter: FighterId


class AspectEvent(StoryEvent, frozen=True):
    aspect: AspectId
    text: str  # as it read at the time


class RollEvent(StoryEvent, frozen=True):
    roll: RollId = field(name="contest")
