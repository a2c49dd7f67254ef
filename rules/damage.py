"""Turning a hit into damage, by each of the methods that the `damage` option offers."""

from typing import assert_never

from msgspec import Struct

from rules.dice import STYLE
from rules.options import Options

DECISIVE_LEAD = 3  # the lead that blow through and not a scratch need
CEILING_LESS_ARMOR = 5
ROLL_OPTIONS = ("blow_through", "not_a_scratch", "half_force_piercing", "half_toughness_hardened", "needs_static_force")


class DamageFormula(Struct, frozen=True):
    """Damage is `static` plus `dice` Fate dice, and never below 0."""

    static: int
    dice: int = 0
    force: int = 0
    toughness: int = 0
    piercing: int = 0  # what is left after cancelling against hardened
    hardened: int = 0
    cancelled: int = 0
    applied: tuple[str, ...] = ()  # the options that made a difference

    def damage(self, rolled: int) -> int:
        return max(0, self.static + rolled)


def stress_bonus(rating: int) -> int:
    """Return what Physique adds to Toughness, and what Physique or Will adds to a track."""
    return 0 if rating <= 0 else 1 if rating <= 2 else 2


def ceiling(armor: int, shifts: int) -> int | None:
    """Return the most that armor of this rating lets through. A hit with style has no ceiling."""
    return max(1, CEILING_LESS_ARMOR - armor) if armor > 0 and shifts < STYLE else None


def rolled_formula(force: int, toughness: int, piercing: int, hardened: int, options: Options) -> DamageFormula:
    """Apply the damage-roll house rule: each point of Toughness turns a point of Force into a die."""
    applied = []
    if options.half_force_piercing and force // 2 > piercing:
        piercing = force // 2
        applied.append("half_force_piercing")
    if options.half_toughness_hardened and toughness // 2 > hardened:
        hardened = toughness // 2
        applied.append("half_toughness_hardened")
    cancelled = min(piercing, hardened)
    piercing, hardened = piercing - cancelled, hardened - cancelled

    def formula(static: int, dice: int, *rule: str) -> DamageFormula:
        return DamageFormula(static, dice, force, toughness, piercing, hardened, cancelled, (*applied, *rule))

    if options.not_a_scratch and toughness >= force + DECISIVE_LEAD:
        return formula(0, 0, "not_a_scratch")
    rest = max(0, force - hardened)
    dice = max(0, min(toughness - hardened, rest - piercing))
    if options.blow_through and force >= toughness + DECISIVE_LEAD and dice:
        return formula(rest, 0, "blow_through")
    if options.needs_static_force and rest - dice < 1:
        return formula(0, 0, "needs_static_force")
    return formula(rest - dice, dice)


class Matchup(Struct, frozen=True):
    """The attacker's and the target's numbers that the damage depends on."""

    mental: bool = False
    weapon: int = 0
    piercing: int = 0
    physique: int = 0
    armor: int = 0
    hardened: int = 0
    stunts: int = 0  # the part of `weapon` that they add, and all of it that counts for mental harm

    def formula(self, shifts: int, traded: bool, options: Options) -> DamageFormula:
        """Return the damage formula for a tie or better. `traded` gives up one shift for a boost."""
        given_up = 1 if traded else 0
        if self.mental:
            return DamageFormula(shifts - given_up + self.stunts)
        force = shifts - given_up + self.weapon
        match options.damage:
            case "higher":
                return DamageFormula(max(shifts, self.weapon) - given_up)
            case "ceiling":
                higher = max(shifts, self.weapon) - given_up
                return DamageFormula(min(higher, ceiling(self.armor, shifts) or higher), force=higher)
            case "rating":
                return DamageFormula(max(0, force - self.armor), force=force)
            case "roll":
                return rolled_formula(
                    force, stress_bonus(self.physique) + self.armor, self.piercing, self.hardened, options
                )
            case _:
                assert_never(options.damage)
