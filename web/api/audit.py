"""The audit as JSON."""

from typing import TypedDict

from flask import Blueprint

from events.errors import Missing
from events.ids import ActionId
from projections.audit.disputes import Flag, disputes
from projections.audit.explain import Explanation, explain
from projections.audit.luck import LuckReport, luck
from projections.audit.search import Results, search
from projections.audit.why import Why
from web.api.operations import operation
from web.board import late_offers
from web.http.access import any_seat, visit
from web.http.audit_arguments import (
    InEncounter,
    SearchArguments,
    WhyArguments,
    encounter_arg,
    requested_query,
    requested_why,
)

blueprint = Blueprint("audit_api", __name__, url_prefix="/api/campaigns/<campaign>")


class DisputeList(TypedDict):
    disputes: list[Flag]


class Offers(TypedDict):
    offers: list[late_offers.Offer]


@blueprint.get("/actions/<action>")
@any_seat
@operation("Explain the roll that an action is part of")
def explanation(campaign: str, action: ActionId) -> Explanation:
    return explain(visit().lens, action)


@blueprint.get("/actions/<action>/offers")
@any_seat
@operation("List the invokes and stunts that this seat’s fighters could still add to a settled roll")
def offers(campaign: str, action: ActionId) -> Offers:
    if not visit().lens.sees_line(action):
        raise Missing("There is no such action in this campaign.")
    return {"offers": late_offers.offers(visit().lens, action)}


@blueprint.get("/why")
@any_seat
@operation("Say why a box, a slot or a total is as it is", query=WhyArguments)
def reasons(campaign: str) -> Why:
    return requested_why()


@blueprint.get("/search")
@any_seat
@operation("Search the story, newest first", query=SearchArguments)
def results(campaign: str) -> Results:
    return search(visit().lens, requested_query())


@blueprint.get("/luck")
@any_seat
@operation("Measure the luck of the dice", query=InEncounter)
def rolls(campaign: str) -> LuckReport:
    return luck(visit().lens, encounter_arg())


@blueprint.get("/disputes")
@any_seat
@operation("List the disputes, those still waiting first")
def flags(campaign: str) -> DisputeList:
    return {"disputes": disputes(visit().lens)}
