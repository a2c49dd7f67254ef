"""The keys of `Fighter.habits`, which the fold writes and `queries.roll_defaults` reads.

`WEAPON` holds the name of a weapon, and every other key the name of a skill.
"""

from events.ids import ContestId
from events.values import Harm

WEAPON = "weapon"  # of their last physical attack
MENTAL_ATTACK = "mental attack"
_WITH = "with "


def attack_with(weapon: str) -> str:
    """Return the key for a physical attack with this weapon. Being unarmed is the empty name."""
    return _WITH + weapon


def weapon_in(key: str) -> str:
    """Return the weapon that a key from `attack_with` names, and any other key as it is."""
    return key.removeprefix(_WITH)


def in_contest(contest: ContestId) -> str:
    return f"contest {contest}"


def own_defense(harm: Harm) -> str:
    """Return the key for a defense against an attack that was aimed at the defender."""
    return f"own {harm} defense"


def any_defense(harm: Harm) -> str:
    """Return the key for a defense against an attack, whomever it was aimed at."""
    return f"last {harm} defense"
