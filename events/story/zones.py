"""The map, and moves on it."""

from events.base import StoryEvent
from events.field_markers import Audience
from events.ids import ZoneId
from events.story.base import FighterEvent


class ZoneMapped(StoryEvent, frozen=True, tag="zone.mapped"):
    audience = Audience.IN_SIGHT
    rewords = True

    zone: ZoneId
    name: str
    neighbours: tuple[ZoneId, ...]
    was: str = ""  # its old name, if it is being renamed


class ZoneRemoved(StoryEvent, frozen=True, tag="zone.removed"):
    audience = Audience.IN_SIGHT

    zone: ZoneId
    name: str


class FighterMoved(FighterEvent, frozen=True, tag="fighter.moved"):
    audience = Audience.IN_SIGHT

    zone: ZoneId | None
    aboard: bool = False  # their vehicle took them along


AnyEvent = ZoneMapped | ZoneRemoved | FighterMoved
