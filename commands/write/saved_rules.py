"""The events that save a rule set, or forget one."""

from msgspec.structs import replace

from commands.request.rule_choice import changed_rules
from events.commands.rule_sets import ForgetRules, SaveRules
from events.errors import Refused
from events.ledger import RulesForgotten, RulesSaved
from projections.history.ledger import Ledger
from projections.queries.rule_sets import saved_rules
from rules.rule_sets import published
from rules.skills import folded

MAX_RULE_SETS = 50


def decide(ledger: Ledger, command: SaveRules | ForgetRules) -> RulesSaved | RulesForgotten:
    if isinstance(command, ForgetRules):
        return RulesForgotten(saved_rules(ledger, command.rules).name)
    key = folded(command.name)
    if key not in ledger.rule_sets and len(ledger.rule_sets) >= MAX_RULE_SETS:
        raise Refused(f"A campaign holds at most {MAX_RULE_SETS} rule sets. Delete some first.")
    rules = replace(changed_rules(published(command.preset), command.options), name=command.name)
    return RulesSaved(rules, ledger.usual == key if command.usual is None else command.usual)
