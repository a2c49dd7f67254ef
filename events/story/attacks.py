"""An attack or a direct hit, from its declaration to its damage. A hidden attacker is masked, or the target could
not answer.
"""

from events.field_markers import Audience, FromSheet, Masked, SheetOf
from events.ids import FighterId
from events.story.base import RollEvent
from events.values import DamageMethod, Dice, Harm


class AttackDeclared(RollEvent, frozen=True, tag="attack.declared"):
    audience = Audience.IN_SIGHT

    by: Masked[FighterId]
    target: FighterId
    harm: Harm
    weapon: FromSheet[str] = ""
    lender: Masked[FighterId | None] = None  # the object whose weapon it is


class HitDeclared(RollEvent, frozen=True, tag="hit.declared"):
    """Damage with no roll."""

    audience = Audience.IN_SIGHT

    by: Masked[FighterId | None]
    target: FighterId
    harm: Harm


class TargetChanged(RollEvent, frozen=True, tag="attack.intercepted"):
    """Someone stepped in, and takes the hit."""

    audience = Audience.IN_SIGHT

    target: FighterId
    spared: Masked[FighterId]


class ShareChanged(RollEvent, frozen=True, tag="attack.divided"):
    """The part of a divided attack's total that goes against this roll's target was set."""

    audience = Audience.IN_SIGHT

    share: int


class TargetSpared(RollEvent, frozen=True, tag="attack.no_share"):
    """A target's share of a divided total came to less than 1, so they were not attacked."""

    audience = Audience.IN_SIGHT

    target: FighterId


class DamageCalculated(RollEvent, frozen=True, tag="damage.worked"):
    """How the damage was calculated. It is separate from the result, because it shows both sheets."""

    audience = Audience.IN_SIGHT

    by: SheetOf[FighterId]
    target: SheetOf[FighterId]
    method: DamageMethod
    shifts: int
    traded: bool
    weapon: int
    armor: int
    static: int
    dice: int
    force: int
    toughness: int
    piercing: int
    hardened: int
    cancelled: int
    applied: tuple[str, ...]
    stunts: int = 0  # the part of `weapon` that they add
    lender: SheetOf[FighterId | None] = None  # the object whose weapon it is


class DamageRolled(RollEvent, frozen=True, tag="damage.rolled"):
    audience = Audience.IN_SIGHT

    target: FighterId
    dice: Dice


class DamageDealt(RollEvent, frozen=True, tag="damage.dealt"):
    audience = Audience.IN_SIGHT

    target: FighterId
    damage: int
    against_shields: int = 0  # the weapon's, if the target has a shield


AnyEvent = (
    AttackDeclared
    | HitDeclared
    | TargetChanged
    | ShareChanged
    | TargetSpared
    | DamageCalculated
    | DamageRolled
    | DamageDealt
)
