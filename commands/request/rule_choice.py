"""Turning a command's `preset`, `rules` and `options` into a rule set, and holding a new sheet's gear against one."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from commands.request.json_input import convert
from commands.request.parsing import changed_join
from events.commands.base import Command
from events.commands.encounter import Open
from events.commands.plans import Prepare
from events.commands.proposals import Propose
from events.commands.roster import Edit, Join
from events.errors import Refused
from projections.history.ledger import Ledger
from projections.queries.roster import returning_fighter
from projections.queries.rule_sets import check_gear, rules_in_force, saved_rules
from projections.state import State
from projections.words import quoted
from rules.gear import MAX_KINDS
from rules.options import GEAR_TABLES, Options
from rules.rule_sets import RuleSet, published, with_changes
from rules.skills import folded


def changed_rules(rules: RuleSet, changes: dict[str, Any]) -> RuleSet:
    """Return the rules with these options on top."""
    options = convert(with_changes(rules.options, changes), Options)
    for table in GEAR_TABLES:
        if len(getattr(options, table)) > MAX_KINDS:
            raise Refused(f"There may be at most {MAX_KINDS} {table.replace('_', ' ')}.", table)
        _check_distinct(changes.get(table, ()), table)
    _check_distinct(options.skills, "skills")
    if listed := [each for each in options.skills if "," in each]:
        raise Refused(f"{quoted(listed[0])} holds a comma, which parts one skill from the next.", "skills")
    return replace(rules, options=options)


def _check_distinct(names: Collection[str], field: str) -> None:
    counts = Counter(map(folded, names))
    if twice := [each for each in names if counts[folded(each)] > 1]:
        raise Refused(f"{quoted(twice[0])} appears twice among the {field.replace('_', ' ')}.", field)


def chosen_rules(ledger: Ledger, command: Open | Prepare) -> RuleSet:
    """Return the rules that a new `open` or a plan asks for. If it names none, they are the usual ones."""
    if command.rules and command.preset:
        raise Refused("Give a `preset` or saved `rules`, and not both.", "rules")
    if command.rules:
        return changed_rules(saved_rules(ledger, command.rules), command.options)
    usual = None if command.preset else ledger.usual_rules
    return changed_rules(usual or published(command.preset), command.options)


def plan_rules(ledger: Ledger, plan: Prepare) -> RuleSet:
    """Return the rules to edit a plan under. If its saved set was deleted, they are the usual ones."""
    gone = plan.rules and folded(plan.rules) not in ledger.rule_sets
    return chosen_rules(ledger, replace(plan, rules=None) if gone else plan)


def with_rules_written_out(ledger: Ledger, command: Open) -> Open:
    """Return a new `open` as it is stored, so that a later edit of a saved set changes nothing in it."""
    rules = chosen_rules(ledger, command)
    return replace(command, preset=rules.preset, options=rules.changes, rules=rules.name) if rules.name else command


def under_rules(plan: Prepare, rules: RuleSet) -> Prepare:
    """Return the plan with these rules written out, so that it needs no saved set."""
    return replace(plan, preset=rules.preset, options=rules.changes, rules=None)


def check_new_gear(state: State, usual: RuleSet | None, command: Command) -> None:
    """Refuse a bound command that gives a fighter gear which the rules in force lack."""
    match command:
        case Join():
            sheet, owner = command, returning_fighter(state, command)
        case Edit() | Propose():
            gear = {name: value for name, value in command.set.items() if name in ("armor", "shield")}
            sheet, owner = changed_join(Join("", "players"), gear), state.fighter(command.fighter)
        case _:
            return
    check_gear(sheet, rules_in_force(state, usual).options, owner.sheet if owner else None)
