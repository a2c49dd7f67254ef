"""Exchanges, turns, and what a fighter does with theirs."""

from typing import Literal

from events.base import StoryEvent
from events.field_markers import Audience, Incidental, SheetOf
from events.ids import FighterId
from events.story.base import FighterEvent
from events.values import Orders


class ExchangeBegan(StoryEvent, frozen=True, tag="exchange.began"):
    audience = Audience.IN_SIGHT


class TurnBegan(StoryEvent, frozen=True, tag="turn.began"):
    audience = Audience.IN_SIGHT

    fighter: Incidental[FighterId | None]  # None puts the turn back at the top of the order


class TurnEnded(FighterEvent, frozen=True, tag="turn.ended"):
    audience = Audience.IN_SIGHT


class OrderSet(StoryEvent, frozen=True, tag="order.set"):
    audience = Audience.ALONGSIDE

    order: Incidental[tuple[FighterId, ...]]


class ObjectsSet(StoryEvent, frozen=True, tag="objects.set"):
    """The list of those in the fight who take no turn was set."""

    audience = Audience.ALONGSIDE

    objects: Incidental[tuple[FighterId, ...]]


class FighterActed(FighterEvent, frozen=True, tag="fighter.acted"):
    audience = Audience.IN_SIGHT

    note: Literal["out_of_turn", "twice"] | None = None


class FullDefenseBegun(FighterEvent, frozen=True, tag="full_defense.begun"):
    audience = Audience.IN_SIGHT
    recapped = True

    exchange: int


class FullDefenseEnded(FighterEvent, frozen=True, tag="full_defense.ended"):
    audience = Audience.IN_SIGHT


class StandingOrdersSet(StoryEvent, frozen=True, tag="standing_orders.set"):
    audience = Audience.IN_SIGHT

    fighter: SheetOf[FighterId]
    ask: Orders


AnyEvent = (
    ExchangeBegan
    | TurnBegan
    | TurnEnded
    | OrderSet
    | ObjectsSet
    | FighterActed
    | FullDefenseBegun
    | FullDefenseEnded
    | StandingOrdersSet
)
