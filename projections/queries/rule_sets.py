"""Which rules are in force, and what they make of a sheet's gear."""

from collections.abc import Iterator

from events.commands.roster import Join
from events.errors import Refused
from events.values import Armor, Gear, Sheet
from projections.history.ledger import Ledger
from projections.queries.name_lookup import choose_from
from projections.state import State
from projections.words import either, listed, quoted
from rules.gear import listed_as
from rules.options import PRESETS, Options
from rules.rule_sets import RuleSet, published
from rules.skills import folded

SAVED = "saved:"  # what a saved set's key begins with, in a list that also has the presets
_KINDS: dict[Gear, str] = {"armor": "armor class", "shield": "shield type"}


def saved_rules(ledger: Ledger, name: str) -> RuleSet:
    if found := ledger.rule_sets.get(folded(name)):
        return found
    known = choose_from(each.name for each in ledger.rule_sets.values())
    raise Refused(f"No rules are saved as {quoted(name)}.{known}", "rules")


def choice_of(rules: RuleSet) -> str:
    return SAVED + rules.name if rules.name else rules.preset


def rule_choices(ledger: Ledger) -> dict[str, RuleSet]:
    """Return all that can be chosen, by key: the saved sets, and then the presets."""
    return {choice_of(each): each for each in (*ledger.rule_sets.values(), *map(published, PRESETS))}


def rules_in_force(state: State, usual: RuleSet | None) -> RuleSet:
    """Return the open encounter's rules, or else the campaign's usual ones, or else the last encounter's."""
    return usual if usual and not state.fight else state.rule_set


def gear_names(sheet: Sheet | Join) -> dict[Gear, str | None]:
    return {"armor": sheet.armor.weight if sheet.armor else None, "shield": sheet.shield}


def kinds_of(options: Options, gear: Gear) -> list[str]:
    return list(options.armor_classes if gear == "armor" else options.shield_types)


def unlisted_gear(sheet: Sheet | Join, options: Options) -> dict[Gear, str]:
    """Return a sheet's armor class and shield type, if these rules lack them."""
    named = gear_names(sheet).items()
    return {gear: name for gear, name in named if name and not listed_as(kinds_of(options, gear), name)}


def check_gear(sheet: Join, options: Options, owned: Sheet | Join | None = None) -> None:
    """Refuse gear that these rules lack, unless the fighter owns it already."""
    for gear, name in unlisted_gear(sheet, options).items():
        if not (owned and gear_names(owned)[gear] == name):
            choices = either(kinds_of(options, gear))
            raise Refused(f"These rules have no {_KINDS[gear]} {quoted(name)}. Choose {choices}.", gear)


def gear_notes(sheet: Sheet, options: Options) -> list[str]:
    """Return a sentence for each part of a sheet that does not count as written under these rules."""
    idle = list(_idle(sheet, options))
    unlisted = {gear: name for gear, name in unlisted_gear(sheet, options).items() if f"the {gear}" not in idle}
    return [
        *([f"No effect under these rules: {listed(idle)}."] if idle else []),
        *(f"These rules have no {name} {gear}, so it plays as light." for gear, name in unlisted.items()),
    ]


def _idle(sheet: Sheet, options: Options) -> Iterator[str]:
    armor = sheet.armor or Armor()
    if armor.rating and options.damage == "higher":
        yield "the armor’s rating"
    elif armor.hardened and options.damage != "roll":
        yield "hardened armor"
    if options.damage != "roll" and any(each.piercing for each in sheet.weapons):
        yield "piercing"
    if sheet.shield and options.stress == "points":
        yield "the shield"
