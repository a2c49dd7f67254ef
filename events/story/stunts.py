"""Stunts that do more than add to a roll."""

from events.field_markers import Audience, SheetOf
from events.ids import FighterId
from events.story.base import FighterEvent, RollEvent
from events.values import Per, Role


class StuntUsed(FighterEvent, frozen=True, tag="stunt.used"):
    audience = Audience.IN_SIGHT
    recapped = ("use_stunt",)

    fighter: SheetOf[FighterId]
    stunt: str
    per: Per | None  # None if its uses are not counted
    delta: int = 1  # negative if a cancelled roll gave the use back


class StuntApplied(RollEvent, frozen=True, tag="stunt.applied"):
    """A stunt was used on an open roll, which needs this for the damage and to refund it on a cancel."""

    audience = Audience.IN_SIGHT

    role: Role
    fighter: SheetOf[FighterId]
    stunt: str
    per: Per | None
    damage: int
    cost: int
    from_pool: bool


AnyEvent = StuntUsed | StuntApplied
