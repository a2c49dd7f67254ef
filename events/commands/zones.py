"""The map, and moving on it."""

from events.commands import headings
from events.commands.base import Actor, Sender, StoryCommand
from events.field_markers import Audience, Ref
from events.ids import ZoneId
from events.limits import Name


class MapZone(StoryCommand, frozen=True, tag="map_zone"):
    audience = Audience.IN_SIGHT
    heading = headings.ZONES

    name: Name
    neighbours: tuple[Ref[ZoneId], ...] = ()


class RemoveZone(StoryCommand, frozen=True, tag="remove_zone"):
    audience = Audience.IN_SIGHT
    heading = headings.ZONES
    sentence_kinds = ("zone.removed",)

    zone: Ref[ZoneId]


class Move(StoryCommand, frozen=True, tag="move"):
    audience = Audience.IN_SIGHT
    heading = headings.ZONES
    sender = Sender.ACTING
    insertable = "A move"

    by: Actor
    zone: Ref[ZoneId]


AnyCommand = MapZone | RemoveZone | Move
