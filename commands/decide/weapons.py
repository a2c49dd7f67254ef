"""Spending a weapon's uses, giving them back and restocking them, and noting an attack past its range."""

from collections.abc import Mapping

from commands.decide.context import Context
from events.commands.weapons import Restock
from events.errors import Refused
from events.ids import RollId
from events.story.weapons import RangeExceeded, WeaponRestocked, WeaponUsed
from projections.fighter import Fighter
from projections.matchups import OwnedWeapon, weapon_used
from projections.open_rolls import OpenAttack
from projections.queries.attacks import serves_another
from projections.queries.name_lookup import choose_from
from projections.queries.stunts import limit_of
from projections.queries.weapons import is_out_of_range, weapon_uses_left
from projections.queries.zones import distance
from rules.skills import folded


def spend_use(context: Context, armed: OwnedWeapon) -> None:
    weapon, owner = armed
    left = weapon_uses_left(context.state, weapon, owner)
    if left == 0:
        advice = f"It works {limit_of(weapon)}." if weapon.per else "Restock it first."
        raise Refused(f"{weapon.name} has no use left. {advice}", "weapon")
    if left is not None:
        context.emit(WeaponUsed(owner.id, weapon.name, weapon.per, left - 1))


def give_back_use(context: Context, roll: OpenAttack) -> None:
    """Refund a cancelled attack's use, unless the attack serves or served another target."""
    if (armed := weapon_used(context.state, roll)) and not serves_another(context.state, roll):
        weapon, owner = armed
        left = weapon_uses_left(context.state, weapon, owner)
        if left is not None and left != weapon.uses:
            context.emit(WeaponUsed(owner.id, weapon.name, weapon.per, left + 1, -1))


def note_range(context: Context, armed: OwnedWeapon, attacker: Fighter, targets: Mapping[RollId, Fighter]) -> None:
    weapon, owner = armed
    for roll, target in targets.items():
        if is_out_of_range(context.state, weapon, attacker, target):
            assert attacker.zone and target.zone and weapon.range is not None
            away = distance(context.fight, attacker.zone, target.zone)
            context.emit(RangeExceeded(roll, attacker.id, owner.id, target.id, away, weapon.range))


def restock(context: Context, command: Restock) -> None:
    fighter = context.fighter(command.fighter)
    limited = [each.name for each in fighter.sheet.weapons if each.uses and context.sees_sheet(fighter)]
    chosen = [name for name in limited if not command.weapon or folded(name) == folded(command.weapon)]
    if not chosen:
        which = f"“{command.weapon}” " if command.weapon else ""
        raise Refused(f"{fighter.name} has no weapon {which}whose uses are counted.{choose_from(limited)}", "weapon")
    context.emit(*(WeaponRestocked(fighter.id, name) for name in chosen))
