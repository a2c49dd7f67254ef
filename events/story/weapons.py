"""A weapon's uses and its range."""

from events.field_markers import Audience, SheetOf
from events.ids import FighterId
from events.story.base import FighterEvent, RollEvent
from events.values import WeaponPer


class WeaponUsed(FighterEvent, frozen=True, tag="weapon.used"):
    audience = Audience.ALONGSIDE

    fighter: SheetOf[FighterId]  # its owner, which may be a vehicle
    weapon: str
    per: WeaponPer | None  # None until it is restocked
    left: int
    delta: int = 1  # negative if a cancelled attack gave the use back


class WeaponRestocked(FighterEvent, frozen=True, tag="weapon.restocked"):
    audience = Audience.IN_SIGHT
    recapped = True

    fighter: SheetOf[FighterId]
    weapon: str


class RangeExceeded(RollEvent, frozen=True, tag="attack.out_of_range"):
    """It is only noted. The attack goes on."""

    audience = Audience.ALONGSIDE

    by: FighterId
    owner: SheetOf[FighterId]
    target: FighterId
    distance: int | None  # None if no way leads there
    range: int


AnyEvent = WeaponUsed | WeaponRestocked | RangeExceeded
