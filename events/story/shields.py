"""Shields and heavy armor."""

from typing import Literal

from events.base import Effect
from events.field_markers import Audience
from events.story.base import FighterEvent


class ShieldMarked(FighterEvent, frozen=True, tag="shield.marked"):
    """A hit marked the shield."""

    audience = Audience.IN_SIGHT
    moves_reserves = True

    boxes: tuple[int, ...]
    absorbed: int
    against_shields: int = 0  # what the weapon added to that, in choosing the box

    @property
    def effect(self) -> Effect:
        return Effect(self.fighter, "marked", "shield", self.boxes)


class RechargeBegun(FighterEvent, frozen=True, tag="shield.recharge_begun"):
    """The exchange's one recharge is used."""

    audience = Audience.IN_SIGHT

    penalty: int  # on the next action roll


class ShieldRecharged(FighterEvent, frozen=True, tag="shield.recharged"):
    audience = Audience.IN_SIGHT
    moves_reserves = True
    recapped = True

    boxes: tuple[int, ...]
    regenerated: bool = False  # by itself

    @property
    def effect(self) -> Effect:
        return Effect(self.fighter, "cleared", "shield", self.boxes)


class RepairTried(FighterEvent, frozen=True, tag="shield.repair_tried"):
    audience = Audience.IN_SIGHT

    tagged: bool


class AttemptReturned(FighterEvent, frozen=True, tag="shield.attempt_returned"):
    """A recharge or repair was cancelled, so the attempt does not count."""

    audience = Audience.IN_SIGHT

    task: Literal["recharge", "repair"]


class ArmorRecovered(FighterEvent, frozen=True, tag="armor.recovered"):
    """One of the encounter's recoveries is used."""

    audience = Audience.IN_SIGHT


AnyEvent = ShieldMarked | RechargeBegun | ShieldRecharged | RepairTried | AttemptReturned | ArmorRecovered
