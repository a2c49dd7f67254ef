"""A campaign's rule sets, and their exact odds side by side. They are saved and forgotten by commands."""

from typing import Annotated, TypedDict

from flask import Blueprint
from msgspec import Meta

from commands.files.rule_sets import as_command
from events.commands.rule_sets import SaveRules
from events.limits import Name
from projections.queries.forecast import Exact, as_fractions
from projections.queries.rule_comparison import BlowOdds, BlowQuery, Endurance, blow
from projections.queries.rule_sets import rules_in_force, saved_rules
from projections.queries.rule_summary import RuleTopic, rule_summary
from rules.presets import Preset
from rules.rule_sets import RuleSet, published
from web.api.operations import operation
from web.http.access import any_seat, gm_only, visit
from web.http.arguments import arguments

blueprint = Blueprint("rule_sets_api", __name__, url_prefix="/api/campaigns/<campaign>/rules")


class RuleSets(TypedDict):
    in_force: RuleSet
    summary: list[RuleTopic]  # of those
    saved: list[SaveRules]
    usual: str | None


class ComparedRules(BlowQuery, frozen=True):
    preset: Annotated[tuple[Preset, ...], Meta(description="Repeated.")] = ()
    rules: Annotated[tuple[Name, ...], Meta(description="Repeated: saved sets. With neither, the rules in force.")] = ()


class BlowReport(TypedDict):
    preset: Preset
    rules: str | None
    tracks: dict[str, int]
    hit: Exact
    damage: dict[str, Exact]
    mean: Exact
    consequence: Exact
    lasts: list[Endurance]
    notes: list[str]


class BlowReports(TypedDict):
    results: list[BlowReport]


@blueprint.get("")
@any_seat
@operation("Give the rules in force, and the saved rule sets")
def rule_sets(campaign: str) -> RuleSets:
    ledger = visit().view.moment.ledger
    usual = ledger.usual_rules
    rules, saved = rules_in_force(visit().state, usual), list(map(as_command, ledger.rule_sets.values()))
    return {"in_force": rules, "summary": rule_summary(rules), "saved": saved, "usual": usual.name if usual else None}


def _report(odds: BlowOdds) -> BlowReport:
    return {
        "preset": odds.rules.preset,
        "rules": odds.rules.name or None,
        "tracks": odds.tracks,
        "hit": str(odds.hit),
        "damage": as_fractions(odds.damage),
        "mean": str(odds.mean),
        "consequence": str(odds.consequence),
        "lasts": odds.endurance,
        "notes": odds.notes,
    }


@blueprint.get("/odds")
@gm_only
@operation("Give the exact odds of one blow under several rule sets", query=ComparedRules)
def odds(campaign: str) -> BlowReports:
    asked, state, ledger = arguments(ComparedRules), visit().state, visit().view.moment.ledger
    chosen = [
        *map(published, dict.fromkeys(asked.preset)),
        *(saved_rules(ledger, each) for each in dict.fromkeys(asked.rules)),
    ]
    return {
        "results": [_report(blow(state, each, asked)) for each in chosen or [rules_in_force(state, ledger.usual_rules)]]
    }
