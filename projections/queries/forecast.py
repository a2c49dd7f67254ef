"""Exact odds: of an attack that has not been rolled, and of the damage-roll rule by itself."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Annotated, Any, TypedDict

from msgspec import Meta, Struct
from msgspec.structs import replace

from events.errors import Refused
from events.limits import MAX_RATING, Label, Name, Rating
from events.values import Harm, Weapon
from projections.fighter import Fighter
from projections.lens.visibility import Lens
from projections.matchups import matchup, weapon_of
from projections.queries.attacks import target_blocker
from projections.queries.harm import defender, hit_on_mob
from projections.queries.name_lookup import fighter_id
from projections.queries.roll_defaults import defense_skill, usual_defender
from projections.queries.rolls import skill_name, standing_modifiers
from projections.queries.stunts import stunts_named
from projections.queries.weapons import also_caught, is_out_of_range
from projections.state import State
from projections.words import either
from rules import damage, odds
from rules.absorption import Defender, shield_mark
from rules.damage import DamageFormula
from rules.odds import Distribution
from rules.options import OPTION_DESCRIPTIONS, Options
from rules.stress import without_pairs

MAX_FORCE_OR_TOUGHNESS = 60

# The damage-roll rule's options, each with its title and the line that explains it.
SWITCHES = {
    name: (about.title, about.description) for name, about in OPTION_DESCRIPTIONS.items() if name in damage.ROLL_OPTIONS
}


class AttackQuery(Struct, frozen=True):
    """The attack to forecast. Fighters go by name or id."""

    by: Name
    target: Name
    skill: Name
    weapon: Label = ""
    harm: Harm | None = None
    bonus: Rating = 0
    stunts: tuple[Name, ...] = ()
    defense: Name | None = None


class Forecast(Struct, frozen=True):
    """The odds of an attack, before any invoke."""

    target: str
    defense: str
    hit: Fraction
    damage: Distribution
    consequence: Fraction  # no box holds it, but consequences can
    taken_out: Fraction  # it cannot be absorbed at all
    mob_loses: Fraction | None  # at least one member
    hidden_sheets: tuple[str, ...]  # counted as blank
    shield: Distribution  # the chance of marking each of its boxes, with the weapon's bonus against shields
    out_of_range: bool
    also_caught: tuple[str, ...]  # by a blast. The odds are not for them


Exact = Annotated[str, Meta(pattern=r"^[0-9]+(/[0-9]+)?$", description="A fraction, such as 10/27.")]


class DamageOdds(TypedDict):
    damage: dict[str, Exact]  # the chance of each amount
    mean: Exact
    static: int
    dice: int


class AttackOdds(TypedDict):
    target: str
    defense: str
    hit: Exact
    damage: dict[str, Exact]
    consequence: Exact
    taken_out: Exact
    mob_loses: Exact | None
    hidden_sheets: tuple[str, ...]
    shield: dict[str, Exact]
    out_of_range: bool
    also_caught: tuple[str, ...]
    mean: Exact


def damage_plan(force: int, toughness: int, piercing: int, hardened: int, switches: Iterable[str]) -> DamageFormula:
    """Check the numbers and options that were asked about, and return the damage formula that they give."""
    limits = (
        ("force", force, MAX_FORCE_OR_TOUGHNESS, ""),
        ("toughness", toughness, MAX_FORCE_OR_TOUGHNESS, ""),
        ("piercing", piercing, force, ", since it is part of the Force"),
        ("hardened", hardened, toughness, ", since it is part of the Toughness"),
    )
    for name, value, most, why in limits:
        if not 0 <= value <= most:
            raise Refused(f"{name.title()} must be from 0 to {most}{why}.", name)
    chosen: dict[str, Any] = dict.fromkeys(switches, True)
    if unknown := chosen.keys() - SWITCHES.keys():
        raise Refused(f"There is no option “{min(unknown)[:60]}”. Choose {either(SWITCHES)}.", "options")
    return damage.rolled_formula(force, toughness, piercing, hardened, Options(**chosen))


def as_fractions(spread: Distribution) -> dict[str, str]:
    return {str(amount): str(chance) for amount, chance in sorted(spread.items())}


def damage_report(plan: DamageFormula) -> DamageOdds:
    spread = odds.damage(plan)
    return {"damage": as_fractions(spread), "mean": str(odds.mean(spread)), "static": plan.static, "dice": plan.dice}


def attack_report(found: Forecast) -> AttackOdds:
    return {
        "target": found.target,
        "defense": found.defense,
        "hit": str(found.hit),
        "damage": as_fractions(found.damage),
        "consequence": str(found.consequence),
        "taken_out": str(found.taken_out),
        "mob_loses": None if found.mob_loses is None else str(found.mob_loses),
        "hidden_sheets": found.hidden_sheets,
        "shield": as_fractions(found.shield),
        "out_of_range": found.out_of_range,
        "also_caught": found.also_caught,
        "mean": str(odds.mean(found.damage)),
    }


def _fighting(state: State, name: str, field: str) -> Fighter:
    fighter = state.fighters[fighter_id(state, name, field)]
    if not (state.is_fighting(fighter.id) and fighter.active):
        raise Refused(f"{fighter.name} is not in a fight.", field)
    return fighter


def forecast(lens: Lens, query: AttackQuery) -> Forecast:
    """Work out an attack's odds. It reads only the state that the lens shows, so they cannot give a secret away."""
    state = lens.state(lens.view.state)
    attacker, target = _fighting(state, query.by, "by"), _fighting(state, query.target, "target")
    assert state.fight
    if attacker.id == target.id:
        raise Refused("A fighter cannot attack themself.", "target")
    armed, stunts = weapon_of(state, attacker, query.weapon), stunts_named(attacker, query.stunts)
    if query.weapon and not armed:
        raise Refused(f"{attacker.name} has no weapon “{query.weapon}” in view.", "weapon")
    if abs(query.bonus) > MAX_RATING:
        raise Refused(f"The bonus must be from −{MAX_RATING} to {MAX_RATING}.", "bonus")
    harm, options = query.harm or state.fight.harm, state.options
    if blocker := target_blocker(target, harm):
        raise Refused(blocker, "target")
    defending = usual_defender(state, target, attacker.id, query.defense)
    defense = skill_name(defending, query.defense or defense_skill(state, defending, target, harm, query.skill))
    net_bonus = query.bonus + sum(each.bonus for each in stunts)
    net_bonus += sum(each.value for each in standing_modifiers(attacker, query.skill, "action"))
    net_bonus -= sum(each.value for each in standing_modifiers(defending, defense, "defense"))
    hit, spread = odds.attack(
        net_bonus, matchup(state.options, armed, sum(each.damage for each in stunts), target, harm), options
    )

    def chance(happens: Callable[[int], object]) -> Fraction:
        return sum((share for amount, share in spread.items() if amount and happens(amount)), Fraction())

    weapon = armed[0] if armed and harm == "physical" else Weapon("", 0)
    defenses = replace(defender(state, target, harm), against_shields=weapon.against_shields)
    if target.nameless:
        fallen = {amount: hit_on_mob(state, target, defenses, amount)[0] for amount in spread}
        consequence, out, loses = (
            Fraction(),
            chance(lambda amount: fallen[amount] == target.members),
            chance(fallen.get),
        )
    else:
        out, loses = chance(lambda amount: not defenses.way(amount, defenses.slots, options)), None
        consequence = chance(lambda amount: not defenses.way(amount, (), options)) - out
    counted = (attacker, target) if defending is target else (attacker, target, defending)
    hidden = tuple(each.name for each in counted if lens.hides_sheet(each.id))
    far, caught = is_out_of_range(state, weapon, attacker, target), also_caught(state, weapon, attacker, target)
    shield, names = _shield_boxes(defenses, spread, options), tuple(each.name for each in caught)
    return Forecast(target.name, defense, hit, spread, consequence, out, loses, hidden, shield, far, names)


def _shield_boxes(defenses: Defender, spread: Distribution, options: Options) -> Distribution:
    """Return the chance of each box being the highest that a whole hit marks on the shield."""
    found: Distribution = {}
    for amount, chance in spread.items():
        stress = without_pairs(options.stress)
        if (
            mark := amount
            and defenses.shield
            and shield_mark(defenses.shield, amount, defenses.against_shields, stress)
        ):
            found[mark.boxes[-1]] = found.get(mark.boxes[-1], Fraction()) + chance
    return found
