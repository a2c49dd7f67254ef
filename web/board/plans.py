"""A plan, as the GM's pages show it."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from flask import request

from commands.decide.start_plan import sheet_of
from commands.request.rule_choice import plan_rules
from events.commands.plans import Prepare
from events.errors import Refused
from events.log import chain
from importers.sheet_summary import summary
from projections.history.campaign_view import CampaignView
from projections.queries.plan_parts import Fields, plan_as_json
from projections.queries.plans import foe_label, in_wave, plan_named, waves_of
from projections.state import State
from rules.skills import folded
from web.http.access import visit


def requested_plan(view: CampaignView | None = None) -> Prepare:
    """Return the plan that `?prepared=` names."""
    return plan_named((view or visit().view).moment.ledger, request.args.get("prepared", ""))


def member_key(member: Fields) -> str:
    """Return a key for a zone, foe, aspect or countdown of a plan, made from its contents."""
    return hashlib.sha256(chain.canonical(member)).hexdigest()[:16]


@dataclass
class PlanDisplay:
    state: State
    plan: Prepare

    key = staticmethod(member_key)
    label = staticmethod(foe_label)

    @cached_property
    def parts(self) -> Fields:
        return plan_as_json(self.plan)

    @property
    def rules(self) -> str:
        options = ", with options" if self.plan.options else ""
        kind = {"physical": "", "mental": " · a mental conflict", "none": " · a scene"}[self.plan.conflict]
        rules = self.plan.rules or plan_rules(visit().view.moment.ledger, self.plan).title
        return rules + options + kind

    @property
    def waves(self) -> list[tuple[str | None, list[Fields]]]:
        """Each wave's name and foes. The name is None for those who are there from the start."""
        return [(wave, foes) for wave in (None, *waves_of(self.plan)) if (foes := in_wave(self.plan, wave))]

    def standing_in(self, zone: str) -> list[str]:
        foes = [foe_label(each) for each in in_wave(self.plan, None) if folded(each.get("zone") or "") == folded(zone)]
        return ["the party", *foes] if folded(self.plan.start_zone or "") == folded(zone) else foes

    def facts(self, foe: Fields) -> dict[str, str]:
        """Return a summary of a foe's sheet. It is empty for a saved foe who has since been forgotten."""
        try:
            return summary(sheet_of(self.state, foe))
        except Refused:
            return {}
