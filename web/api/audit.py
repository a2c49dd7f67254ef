"""The audit as JSON."""

from typing import Any

import msgspec
from flask import Blueprint
from flask.typing import ResponseReturnValue

from events.ids import ActionId
from projections.audit.disputes import disputes
from projections.audit.explain import explain
from projections.audit.luck import luck
from projections.audit.search import search
from web.http.access import any_seat, visit
from web.http.audit_arguments import asked_query, asked_why, encounter_arg

blueprint = Blueprint("audit_api", __name__, url_prefix="/api/campaigns/<campaign>")


def _json(value: object) -> dict[str, Any]:
    return dict(msgspec.to_builtins(value))


@blueprint.get("/actions/<action>")
@any_seat
def explanation(campaign: str, action: ActionId) -> ResponseReturnValue:
    return _json(explain(visit().lens, action))


@blueprint.get("/why")
@any_seat
def reasons(campaign: str) -> ResponseReturnValue:
    return _json(asked_why())


@blueprint.get("/search")
@any_seat
def results(campaign: str) -> ResponseReturnValue:
    return _json(search(visit().lens, asked_query()))


@blueprint.get("/luck")
@any_seat
def rolls(campaign: str) -> ResponseReturnValue:
    return _json(luck(visit().lens, encounter_arg()))


@blueprint.get("/disputes")
@any_seat
def flags(campaign: str) -> ResponseReturnValue:
    return _json({"disputes": disputes(visit().lens)})
