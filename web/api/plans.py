"""Prepared encounters, and rehearsing them. They are saved and started by commands."""

from collections import deque
from typing import TypedDict

from flask import Blueprint

from commands.rehearse.results import RehearsalReport
from commands.rehearse.variants import Rehearsal
from events.commands.plans import Prepare
from web.api.operations import operation
from web.http.access import gm_only, visit
from web.http.arguments import arguments
from web.http.site import site

blueprint = Blueprint("plans_api", __name__, url_prefix="/api/campaigns/<campaign>")


class Plans(TypedDict):
    prepared: list[Prepare]


@blueprint.get("/prepared")
@gm_only
@operation("List the prepared encounters, each as the command that saves it")
def prepared(campaign: str) -> Plans:
    return {"prepared": list(visit().table.moment.ledger.plans.values())}


@blueprint.get("/rehearsal")
@gm_only
@operation("Rehearse a prepared encounter", query=Rehearsal)
def rehearsal(campaign: str) -> RehearsalReport:
    return deque(site().rehearsals.run(visit().table, arguments(Rehearsal)), maxlen=1)[0]
