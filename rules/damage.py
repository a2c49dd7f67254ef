"""From a hit to damage, in the three ways that a table can choose."""

from typing import assert_never

from msgspec import Struct

from rules.options import Options

GAP = 3  # the lead that blow through and not a scratch need


class Plan(Struct, frozen=True):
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
    """What Physique adds to Toughness, and what Physique or Will adds to a track."""
    return 0 if rating <= 0 else 1 if rating <= 2 else 2


def rolled(force: int, toughness: int, piercing: int, hardened: int, options: Options) -> Plan:
    """The damage-roll house rule: each point of Toughness turns a point of Force into a die."""
    applied = []
    if options.half_force_piercing and force // 2 > piercing:
        piercing = force // 2
        applied.append("half_force_piercing")
    if options.half_toughness_hardened and toughness // 2 > hardened:
        hardened = toughness // 2
        applied.append("half_toughness_hardened")
    cancelled = min(piercing, hardened)
    piercing, hardened = piercing - cancelled, hardened - cancelled

    def plan(static: int, dice: int, *rule: str) -> Plan:
        return Plan(static, dice, force, toughness, piercing, hardened, cancelled, (*applied, *rule))

    if options.not_a_scratch and toughness >= force + GAP:
        return plan(0, 0, "not_a_scratch")
    rest = max(0, force - hardened)
    dice = max(0, min(toughness - hardened, rest - piercing))
    if options.blow_through and force >= toughness + GAP and dice:
        return plan(rest, 0, "blow_through")
    if options.needs_static_force and rest - dice < 1:
        return plan(0, 0, "needs_static_force")
    return plan(rest - dice, dice)


class Matchup(Struct, frozen=True):
    """All that counts between an attacker's weapon and a target's body."""

    mental: bool = False
    weapon: int = 0
    piercing: int = 0
    physique: int = 0
    armor: int = 0
    hardened: int = 0
    stunts: int = 0  # the part of `weapon` that they add, and all of it that counts for mental harm

    def plan(self, shifts: int, traded: bool, options: Options) -> Plan:
        """For a tie or better. `traded` gives up one shift for a boost."""
        if self.mental:
            return Plan(shifts - traded + self.stunts)
        force = shifts - traded + self.weapon
        match options.damage:
            case "higher":
                return Plan(max(shifts, self.weapon) - traded)
            case "rating":
                return Plan(max(0, force - self.armor), force=force)
            case "roll":
                return rolled(force, stress_bonus(self.physique) + self.armor, self.piercing, self.hardened, options)
            case _:
                assert_never(options.damage)
