"""What a weapon can do now: its uses, how far it reaches, and whom its blast catches."""

from events.values import Harm, Weapon
from projections.fighter import Fighter
from projections.matchups import OwnedWeapon, arsenal
from projections.queries.attacks import target_blocker
from projections.queries.stunts import limit_of
from projections.queries.zones import distance
from projections.state import State
from projections.words import counted
from rules.skills import folded, signed


def weapon_uses_left(state: State, weapon: Weapon, owner: Fighter) -> int | None:
    """Return how many uses a weapon has left, or None if they are not counted."""
    used = owner.weapons_used.get(weapon.name)
    if weapon.uses is None or used is None:
        return weapon.uses
    return max(0, weapon.uses - used.within(state.period(weapon.per) if weapon.per else ()))


def usable_weapons(state: State, fighter: Fighter) -> list[OwnedWeapon]:
    """Return those with a use left. Of two with one name, an attack means the first."""
    named: dict[str, OwnedWeapon] = {}
    for each in arsenal(state, fighter):
        named.setdefault(folded(each[0].name), each)
    return [each for each in named.values() if weapon_uses_left(state, *each) != 0]


def spent_weapons(state: State, fighter: Fighter) -> list[tuple[Weapon, int]]:
    """Return the fighter's own weapons that lack some uses, each with how many it has left."""
    counts = ((each, weapon_uses_left(state, each, fighter)) for each in fighter.sheet.weapons)
    return [(weapon, left) for weapon, left in counts if left is not None and left != weapon.uses]


def is_out_of_range(state: State, weapon: Weapon, attacker: Fighter, target: Fighter) -> bool:
    """Return whether a target is past a weapon's range. Nobody who is off the map is."""
    if weapon.range is None or not (state.fight and attacker.zone and target.zone):
        return False
    away = distance(state.fight, attacker.zone, target.zone)
    return away is None or away > weapon.range


def caught_in(state: State, zone: str | None, attacker: Fighter, harm: Harm) -> list[Fighter]:
    """Return all whom an attack on this whole zone is against, allies too."""
    there = (each for each in state.lineup if zone and each.zone == zone and each.active)
    return [each for each in there if each.id != attacker.id and not target_blocker(each, harm)]


def also_caught(state: State, weapon: Weapon, attacker: Fighter, target: Fighter) -> list[Fighter]:
    """Return whom a weapon's blast catches besides its target."""
    caught = caught_in(state, target.zone, attacker, "physical") if weapon.blast else []
    return [each for each in caught if each.id != target.id]


def weapon_traits(weapon: Weapon, left: int | None = None) -> list[str]:
    """Return a short phrase for all that a weapon has besides its rating and skill. `left` counts its uses now."""
    uses = limit_of(weapon) or counted(weapon.uses or 0, "use")
    traits = (
        (weapon.piercing, f"{weapon.piercing} piercing"),
        (weapon.range is not None, f"range {weapon.range}" if weapon.range else "same zone"),
        (weapon.blast, "blast"),
        (weapon.against_shields, f"{signed(weapon.against_shields)} against shields"),
        (weapon.uses, uses if left is None else f"{left} of {weapon.uses} left"),
    )
    return [text for has, text in traits if has]
