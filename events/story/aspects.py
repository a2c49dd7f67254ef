"""Aspects, their free invokes, and boosts."""

from typing import Literal

from events.base import Effect
from events.field_markers import AnyId, Audience, BlankIfMasked, Masked
from events.ids import AspectId, FighterId, ZoneId
from events.story.base import AspectEvent, FighterEvent


class AspectCreated(AspectEvent, frozen=True, tag="aspect.created"):
    audience = Audience.IN_SIGHT
    recapped = ("add_aspect",)

    sort: Literal["character", "situation"]
    fighter: FighterId | None = None
    zone: ZoneId | None = None
    lasting: bool = False


class AspectReworded(AspectEvent, frozen=True, tag="aspect.reworded"):
    """An aspect got new text, and keeps all else. Its id is new, so that the old text can stay a secret."""

    audience = Audience.IN_SIGHT

    fighter: FighterId
    slot: str | None  # of a consequence
    was: Masked[AspectId]
    old_text: BlankIfMasked[str]

    @property
    def effect(self) -> Effect | None:
        return Effect(self.fighter, "reworded", slot=self.slot) if self.slot else None


class AspectKept(AspectEvent, frozen=True, tag="aspect.kept"):
    audience = Audience.IN_SIGHT

    lasting: bool


class AspectRemoved(AspectEvent, frozen=True, tag="aspect.removed"):
    audience = Audience.IN_SIGHT


class InvokesChanged(AspectEvent, frozen=True, tag="free_invokes.changed"):
    audience = Audience.IN_SIGHT

    holder: AnyId  # a fighter's id, or a side when anyone on it may spend them
    delta: int


class BoostsChanged(FighterEvent, frozen=True, tag="boosts.changed"):
    audience = Audience.IN_SIGHT

    delta: int
    name: str = ""


class BoostNamed(FighterEvent, frozen=True, tag="boosts.named"):
    audience = Audience.IN_SIGHT

    name: str


AnyEvent = AspectCreated | AspectReworded | AspectKept | AspectRemoved | InvokesChanged | BoostsChanged | BoostNamed
