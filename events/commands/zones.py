"""The map, and moving on it, on foot or aboard a vehicle."""

from events.commands import headings
from events.commands.base import Actor, Sender, StoryCommand
from events.field_markers import Audience, Ref
from events.ids import FighterId, ZoneId
from events.limits import Name


class MapZone(StoryCommand, frozen=True, tag="map_zone"):
    audience = Audience.IN_SIGHT
    heading = headings.ZONES

    name: Name
    neighbours: tuple[Ref[ZoneId], ...] = ()


class RenameZone(StoryCommand, frozen=True, tag="rename_zone"):
    audience = Audience.IN_SIGHT
    heading = headings.ZONES

    zone: Ref[ZoneId]
    name: Name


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


class BoardVehicle(StoryCommand, frozen=True, tag="board"):
    audience = Audience.IN_SIGHT
    heading = headings.ZONES
    sender = Sender.ACTING
    insertable = "Boarding"

    by: Actor
    vehicle: Ref[FighterId]


class Dismount(StoryCommand, frozen=True, tag="dismount"):
    audience = Audience.IN_SIGHT
    heading = headings.ZONES
    sender = Sender.ACTING
    insertable = "Dismounting"

    by: Actor


AnyCommand = MapZone | RenameZone | RemoveZone | Move | BoardVehicle | Dismount
