"""Prepared encounters, their earlier versions, and rehearsing them. They are saved and started by commands."""

from collections import deque
from typing import Annotated, TypedDict

from flask import Blueprint
from msgspec import Meta, Struct

from commands.files import plan_versions
from commands.rehearse.results import RehearsalReport
from commands.rehearse.variants import Rehearsal
from commands.request.json_input import convert
from events.commands.plans import Prepare
from events.ids import ActionId
from events.limits import Name, within
from events.values import Value
from web.api.operations import operation
from web.http.access import gm_only, visit
from web.http.app_state import app_state, repository
from web.http.arguments import arguments, body

blueprint = Blueprint("plans_api", __name__, url_prefix="/api/campaigns/<campaign>")


class Plans(TypedDict):
    prepared: list[Prepare]
    removed: list[str]


class VersionsOf(Struct, frozen=True):
    prepared: Annotated[Name, Meta(description="The name that the plan has, or had when it was removed.")]
    skip: Annotated[int, within(0, 10**9), Meta(description="So many of the newest.")] = 0


class Version(TypedDict):
    version: ActionId
    at: str
    plan: Prepare


class Versions(TypedDict):
    versions: list[Version]
    total: int


class BringBack(Value, frozen=True):
    version: Name
    copy: bool = False


class BroughtBack(TypedDict):
    prepared: str


@blueprint.get("/prepared")
@gm_only
@operation("List the prepared encounters, each as the command that saves it")
def prepared(campaign: str) -> Plans:
    view = visit().view
    removed = [each.name for each in view.moment.ledger.deleted_plans]
    return {"prepared": list(view.moment.ledger.plans.values()), "removed": removed}


@blueprint.get("/prepared/versions")
@gm_only
@operation(f"List {plan_versions.PAGE} versions of a plan, newest first", query=VersionsOf)
def versions(campaign: str) -> Versions:
    asked = arguments(VersionsOf)
    every = plan_versions.history_named(visit().view, asked.prepared).versions
    shown = every[max(0, asked.skip) :][: plan_versions.PAGE]
    return {"versions": [{"version": each.id, "at": each.at, "plan": each.plan} for each in shown], "total": len(every)}


@blueprint.post("/prepared/versions")
@gm_only
@operation("Bring back an earlier version of a plan, or a removed plan", body=BringBack)
def bring_back(campaign: str) -> BroughtBack:
    asked = convert(body(), BringBack)
    return {"prepared": plan_versions.bring_back(repository(), campaign, asked.version, visit().seat.id, asked.copy)}


@blueprint.get("/rehearsal")
@gm_only
@operation("Rehearse a prepared encounter, a past fight, or the rest of one", query=Rehearsal)
def rehearsal(campaign: str) -> RehearsalReport:
    return deque(app_state().rehearsals.run(visit().view, arguments(Rehearsal)), maxlen=1)[0]
