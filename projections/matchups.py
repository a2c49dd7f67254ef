"""What an attacker's weapon and a target's body bring to a hit."""

from events.values import Armor, Harm, Weapon
from projections.state import Contest, Fighter, State
from rules import skills
from rules.damage import Matchup


def weapon_of(fighter: Fighter, name: str) -> Weapon | None:
    return next((each for each in fighter.sheet.weapons if skills.folded(each.name) == skills.folded(name)), None)


def matchup(attacker: Fighter, weapon_name: str, target: Fighter, harm: Harm) -> Matchup:
    weapon, armor = weapon_of(attacker, weapon_name) or Weapon("", 0), target.sheet.armor or Armor()
    physique = skills.rating(target.sheet.skills, "Physique")
    return Matchup(harm == "mental", weapon.rating, weapon.piercing, physique, armor.rating, armor.hardened)


def damage_dice(state: State, contest: Contest, traded: bool = False) -> int | None:
    """How many damage dice an open attack calls for, once that is known."""
    if contest.damage is not None:
        return contest.damage_dice.count if contest.damage_dice else 0
    if contest.shifts is None:
        return None
    if contest.task or contest.shifts < 0:
        return 0
    pair = matchup(state.fighters[contest.by or ""], contest.weapon, state.fighters[contest.target or ""], contest.harm)
    return pair.plan(contest.shifts, traded, state.options).dice
