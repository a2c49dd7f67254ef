"""Events about aspects, consequences among them, and their free invokes."""

from typing import Literal

from events.base import StoryEvent
from events.ids import AspectId, FighterId, ZoneId


class AspectEvent(StoryEvent, frozen=True):
    aspect: AspectId
    text: str  # as it read at the time


class AspectCreated(AspectEvent, frozen=True, tag="aspect.created"):
    sort: Literal["character", "situation"]
    fighter: FighterId | None = None
    zone: ZoneId | None = None


class AspectRemoved(AspectEvent, frozen=True, tag="aspect.removed"):
    pass


class ConsequenceTaken(AspectEvent, frozen=True, tag="consequence.taken"):
    fighter: FighterId
    slot: str
    absorbed: int = 0  # 0 when no hit caused it
    carried: bool = False  # came in with the sheet, so conceding does not pay for it


class ConsequenceTreated(AspectEvent, frozen=True, tag="consequence.treated"):
    fighter: FighterId
    slot: str


class ConsequenceCleared(AspectEvent, frozen=True, tag="consequence.cleared"):
    fighter: FighterId
    slot: str


class InvokesChanged(AspectEvent, frozen=True, tag="free_invokes.changed"):
    holder: str  # a fighter's id, or a side when anyone on it may spend them
    delta: int


class Compelled(AspectEvent, frozen=True, tag="aspect.compelled"):
    fighter: FighterId
    accepted: bool
    complication: str = ""
