"""What a rule set does to one fighter, exactly: the odds of one blow, and how many hits they last."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from events.errors import Refused
from events.ids import FighterId
from events.limits import MAX_RATING, GearRating, Name, Rating
from events.values import Armor, Sheet, Weapon
from projections.fighter import Fighter
from projections.matchups import matchup
from projections.queries.name_lookup import fighter_id
from projections.queries.rule_sets import gear_names, gear_notes, unlisted_gear
from projections.queries.track_layout import layout_of
from projections.state import State
from projections.words import listed
from rules import odds
from rules.absorption import Defender, Way
from rules.gear import listed_as
from rules.odds import Distribution
from rules.options import Options
from rules.rule_sets import RuleSet
from rules.slots import GEAR_SLOTS
from rules.stress import Boxes

HIT_SIZES = (1, 2, 3, 4, 5, 6, 8)


class BlowQuery(Struct, frozen=True):
    """A physical attack on a fighter who is unhurt."""

    fighter: Annotated[Name, Meta(description="Left out, someone with no skills or gear.")] | None = None
    lead: Annotated[Rating, Meta(description="The attacker’s skill, less the defender’s.")] = 0
    weapon: GearRating = 2
    shield: Annotated[Name, Meta(description="A shield type, in place of the sheet’s.")] | None = None
    armor_class: Annotated[Name, Meta(description="An armor class, in place of the sheet’s.")] | None = None


class Endurance(Struct, frozen=True):
    """How many hits of one size are absorbed in a row, with no recharge between them."""

    damage: int
    unwounded: int  # before the first consequence that is not their gear's
    standing: int  # before they are taken out


class BlowOdds(Struct, frozen=True):
    rules: RuleSet
    tracks: dict[str, int]
    hit: Fraction
    damage: Distribution
    consequence: Fraction  # no box holds it
    endurance: list[Endurance]
    notes: list[str]

    @property
    def mean(self) -> Fraction:
        return odds.mean(self.damage)


def can_be_compared(fighter: Fighter) -> bool:
    return not fighter.nameless and fighter.role != "hazard"


def with_telling_gear(state: State, query: BlowQuery, rules: RuleSet, other: RuleSet) -> BlowQuery:
    """Where no gear is asked about, choose some that the two rule sets differ on, unless the fighter's own is such."""
    own = gear_names(state.fighters[fighter_id(state, query.fighter, "fighter")].sheet if query.fighter else Sheet())

    def telling(ours: Mapping[str, object], theirs: Mapping[str, object], worn: str | None) -> str | None:
        differing = [name for name, row in ours.items() if row != theirs.get(name)]
        return differing[-1] if differing and not listed_as(differing, worn or "") else None

    ours, theirs = rules.options, other.options
    return replace(
        query,
        shield=query.shield or telling(ours.shield_types, theirs.shield_types, own["shield"]),
        armor_class=query.armor_class or telling(ours.armor_classes, theirs.armor_classes, own["armor"]),
    )


def cautions(state: State, rules: RuleSet) -> Iterator[str]:
    """Say where a set does not fit its own skill list, or the gear on the roster."""
    options = rules.options
    needed = (*options.track_skills.values(), rules.turn_skills(False)[0], options.shield_skill)
    if options.skills and (missing := [each for each in dict.fromkeys(needed) if not listed_as(options.skills, each)]):
        yield f"These rules use {listed(missing)}, which the skill list lacks. See Skills and turns."
    for fighter in state.fighters.values():
        for gear, name in unlisted_gear(fighter.sheet, options).items():
            yield f"{fighter.name} has the {name} {gear}, which these rules lack. It would play as light."


def blow(state: State, rules: RuleSet, query: BlowQuery) -> BlowOdds:
    if abs(query.lead) > MAX_RATING:
        raise Refused(f"Give −{MAX_RATING} to {MAX_RATING} for the attacker’s lead.", "lead")
    if not 0 <= query.weapon <= MAX_RATING:
        raise Refused(f"Give 0 to {MAX_RATING} for the weapon.", "weapon")
    target, options = _target(state, rules, query), rules.options
    hit, spread = odds.attack(
        query.lead, matchup(options, (Weapon("", query.weapon), target), 0, target, "physical"), options
    )
    tracks = target.tracks
    fresh = Defender("physical", tracks["physical"], tracks.get("shield"), dict(target.slots_for("physical")))
    unheld = (chance for amount, chance in spread.items() if not fresh.way(amount, (), options))
    return BlowOdds(
        rules,
        {name: tracks[name].size for name in ("shield", "physical") if name in tracks},
        hit,
        spread,
        sum(unheld, Fraction()),
        [_endurance(fresh, damage, options) for damage in HIT_SIZES],
        gear_notes(target.sheet, options),
    )


def _target(state: State, rules: RuleSet, query: BlowQuery) -> Fighter:
    """Return the fighter, unhurt and with the gear that is asked about, as these rules would make them."""
    chosen = state.fighters[fighter_id(state, query.fighter, "fighter")] if query.fighter else None
    if chosen and not can_be_compared(chosen):
        raise Refused(f"{chosen.name} has no consequence slots. Choose a named fighter.", "fighter")
    fighter = chosen or Fighter(FighterId(""), "", "players", sheet=Sheet())
    armor = fighter.sheet.armor or Armor()
    armor = replace(armor, weight=query.armor_class or armor.weight)
    sheet = replace(fighter.sheet, armor=armor, shield=query.shield or fighter.sheet.shield)
    layout = layout_of(sheet, None, fighter.given_role, rules.preset, rules.options)
    tracks = {name: Boxes(size) for name, size in layout.tracks.items()}
    return replace(
        fighter,
        sheet=sheet,
        tracks=tracks,
        slots=layout.slots,
        conditions=layout.conditions,
        gear_absorbs=layout.gear_absorbs,
    )


def _endurance(fresh: Defender, damage: int, options: Options) -> Endurance:
    wounds = [not set(way.slots) <= set(GEAR_SLOTS) for way in _absorbed_in_turn(fresh, damage, options)]
    return Endurance(damage, [*wounds, True].index(True), len(wounds))


def _absorbed_in_turn(defender: Defender, damage: int, options: Options) -> Iterator[Way]:
    while way := defender.cheapest(damage, options):
        yield way
        defender = defender.after(way)
