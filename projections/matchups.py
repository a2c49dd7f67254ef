"""Finding the weapon for an attack, and pairing it with the target's Physique and armor for the damage rules."""

from collections.abc import Iterable

from events.values import Armor, Harm, Weapon
from projections.fighter import Fighter
from projections.open_rolls import OpenAttack, OpenHit, OpenRoll, OpenTask
from projections.state import State
from rules import skills
from rules.damage import Matchup
from rules.editions import LATEST, Edition
from rules.options import Options

OwnedWeapon = tuple[Weapon, Fighter]  # a weapon and its owner


def arsenal(state: State, fighter: Fighter) -> list[OwnedWeapon]:
    """Return the weapons that a fighter can use: their own, then those of the objects in this fight that they crew."""
    objects = (state.fighters[each] for each in state.fight.objects) if state.fight else ()
    owners = [fighter, *(each for each in objects if each.active and fighter.id in each.crew)]
    return [(weapon, owner) for owner in owners for weapon in owner.sheet.weapons]


def _named(weapons: Iterable[OwnedWeapon], name: str) -> OwnedWeapon | None:
    wanted = skills.folded(name)
    return next((each for each in weapons if skills.folded(each[0].name) == wanted), None)


def weapon_of(state: State, fighter: Fighter, name: str) -> OwnedWeapon | None:
    """Return the weapon of this name in a fighter's arsenal, if there is one."""
    for weapon in fighter.sheet.weapons:
        if weapon.name == name:
            return weapon, fighter
    return _named(arsenal(state, fighter), name) if name else None


def weapon_used(state: State, attack: OpenAttack) -> OwnedWeapon | None:
    """Return the weapon that an open attack was made with.

    A shot that was fired still lands if the object that lent the weapon has gone down or left since,
    or they have got off it.
    """
    if attack.lender:
        lender = state.fighter(attack.lender)
        return _named(((weapon, lender) for weapon in lender.sheet.weapons), attack.weapon) if lender else None
    if (armed := weapon_of(state, state.fighters[attack.by], attack.weapon)) or not attack.weapon:
        return armed
    # Before version 3 of the rules, an attack did not name its lender.
    crewed = (each for each in state.fighters.values() if attack.by in each.crew)
    return _named(((weapon, owner) for owner in crewed for weapon in owner.sheet.weapons), attack.weapon)


def matchup(options: Options, armed: OwnedWeapon | None, stunts: int, target: Fighter, harm: Harm) -> Matchup:
    """Return the numbers that the damage rules need. `stunts` is the damage that stunts add."""
    weapon, armor = armed[0] if armed else Weapon("", 0), target.sheet.armor or Armor()
    physique = skills.rating(target.sheet.skills, options.physical_skill)
    return Matchup(
        harm == "mental", weapon.rating + stunts, weapon.piercing, physique, armor.rating, armor.hardened, stunts
    )


def matchup_for(state: State, attack: OpenAttack) -> Matchup:
    stunts = sum(each.damage for each in attack.stunts if each.role == "action") if attack.stunts else 0
    return matchup(state.options, weapon_used(state, attack), stunts, state.fighters[attack.target], attack.harm)


def has_no_share(roll: OpenRoll, rules: Edition = LATEST) -> bool:
    """Return whether too little of a divided total goes against this target for it to be an attack."""
    share = roll.share if isinstance(roll, OpenAttack) and roll.damage is None else None
    return share is not None and share < 1 and rules.empty_shares_attack_nobody


def damage_dice(state: State, roll: OpenRoll, traded: bool = False) -> int | None:
    """Return how many damage dice an open roll calls for, or None until that is known."""
    if isinstance(roll, OpenHit):
        return 0
    if roll.shifts is None:
        return None
    if isinstance(roll, OpenTask) or roll.shifts < 0 or has_no_share(roll):
        return 0
    if roll.damage is not None:
        return roll.damage_dice.count if roll.damage_dice else 0
    return matchup_for(state, roll).formula(roll.shifts, traded, state.options).dice
