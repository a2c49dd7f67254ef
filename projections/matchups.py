"""What an attacker's weapon and a target's body bring to a hit."""

from events.values import Armor, Harm, Weapon
from projections.state import Fighter, OpenAttack, OpenHit, OpenRoll, OpenTask, State
from rules import skills
from rules.damage import Matchup


def weapon_of(fighter: Fighter, name: str) -> Weapon | None:
    return next((each for each in fighter.sheet.weapons if skills.folded(each.name) == skills.folded(name)), None)


def matchup(attacker: Fighter, weapon_name: str, target: Fighter, harm: Harm) -> Matchup:
    weapon, armor = weapon_of(attacker, weapon_name) or Weapon("", 0), target.sheet.armor or Armor()
    physique = skills.rating(target.sheet.skills, "Physique")
    return Matchup(harm == "mental", weapon.rating, weapon.piercing, physique, armor.rating, armor.hardened)


def of_attack(state: State, attack: OpenAttack) -> Matchup:
    return matchup(state.fighters[attack.by], attack.weapon, state.fighters[attack.target], attack.harm)


def damage_dice(state: State, roll: OpenRoll, traded: bool = False) -> int | None:
    """How many damage dice an open roll calls for, once that is known."""
    if isinstance(roll, OpenHit):
        return 0
    if roll.shifts is None:
        return None
    if isinstance(roll, OpenTask) or roll.shifts < 0:
        return 0
    if roll.damage is not None:
        return roll.damage_dice.count if roll.damage_dice else 0
    return of_attack(state, roll).plan(roll.shifts, traded, state.options).dice
