"""Events that change the encounter: its time, its order and its map."""

from events.base import StoryEvent
from events.ids import FighterId, ZoneId


class EncounterEvent(StoryEvent, frozen=True):
    pass


class EncounterClosed(EncounterEvent, frozen=True, tag="encounter.closed"):
    pass


class ExchangeBegan(EncounterEvent, frozen=True, tag="exchange.began"):
    pass


class TurnBegan(EncounterEvent, frozen=True, tag="turn.began"):
    fighter: FighterId | None  # None puts the turn back at the top of the order


class OrderSet(EncounterEvent, frozen=True, tag="order.set"):
    order: tuple[FighterId, ...]


class ZoneMapped(EncounterEvent, frozen=True, tag="zone.mapped"):
    zone: ZoneId
    name: str
    neighbours: tuple[ZoneId, ...]


class ZoneRemoved(EncounterEvent, frozen=True, tag="zone.removed"):
    zone: ZoneId
    name: str
