"""Aspects, their free invokes, and boosts."""

from typing import Literal

from events.ids import FighterId, ZoneId
from events.marks import AnyId, Audience
from events.story.base import AspectEvent, FighterEvent


class AspectCreated(AspectEvent, frozen=True, tag="aspect.created"):
    audience = Audience.IN_SIGHT
    recapped = ("add_aspect",)

    sort: Literal["character", "situation"]
    fighter: FighterId | None = None
    zone: ZoneId | None = None


class AspectRemoved(AspectEvent, frozen=True, tag="aspect.removed"):
    audience = Audience.IN_SIGHT


class InvokesChanged(AspectEvent, frozen=True, tag="free_invokes.changed"):
    audience = Audience.IN_SIGHT

    holder: AnyId  # a fighter's id, or a side when anyone on it may spend them
    delta: int


class BoostsChanged(FighterEvent, frozen=True, tag="boosts.changed"):
    audience = Audience.IN_SIGHT

    delta: int


AnyEvent = AspectCreated | AspectRemoved | InvokesChanged | BoostsChanged
