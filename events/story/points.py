"""Fate points, the GM's pool, and compels."""

from typing import Literal

from events import ids
from events.base import Effect, StoryEvent
from events.field_markers import Audience
from events.ids import FighterId
from events.story.base import AspectEvent, FighterEvent
from events.values import PointsReason


class PointsChanged(FighterEvent, frozen=True, tag="points.changed"):
    audience = Audience.IN_SIGHT

    delta: int
    why: PointsReason

    @property
    def effect(self) -> Effect:
        return Effect(self.fighter, points=self.delta)


class PointsOwed(FighterEvent, frozen=True, tag="points.owed"):
    """A fighter earned fate points, to be paid when the encounter closes."""

    audience = Audience.IN_SIGHT

    delta: int


class PoolChanged(StoryEvent, frozen=True, tag="pool.changed"):
    """The GM's fate points changed."""

    audience = Audience.IN_SIGHT

    delta: int
    why: PointsReason

    @property
    def effect(self) -> Effect:
        return Effect(ids.GM, points=self.delta)


class PoolOwed(StoryEvent, frozen=True, tag="pool.owed"):
    """The GM earned fate points, to be added to the pool in the next encounter."""

    audience = Audience.IN_SIGHT

    delta: int
    earned_by: FighterId | None = None  # named only if hidden, which keeps this from the players


class Compelled(AspectEvent, frozen=True, tag="aspect.compelled"):
    audience = Audience.IN_SIGHT
    recapped = True

    fighter: FighterId
    accepted: bool
    complication: str = ""
    offered: bool = False  # it answers the offer that was waiting


class CompelOffered(AspectEvent, frozen=True, tag="compel.offered"):
    audience = Audience.IN_SIGHT

    fighter: FighterId
    complication: str
    by: FighterId | None  # None for the GM


DropReason = Literal["withdrawn", "declined", "lapsed"]


class CompelDropped(AspectEvent, frozen=True, tag="compel.dropped"):
    """An offer ended with no answer from its fighter."""

    audience = Audience.IN_SIGHT

    fighter: FighterId
    why: DropReason


AnyEvent = PointsChanged | PointsOwed | PoolChanged | PoolOwed | Compelled | CompelOffered | CompelDropped
