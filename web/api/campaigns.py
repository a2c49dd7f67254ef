"""Campaigns, their commands, state, log and seats."""

from itertools import islice
from typing import Any

import msgspec
from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from commands.correct.corrections import Unsettled
from commands.correct.preview import patch_report, preview
from commands.request.documents import convert
from commands.request.parsing import parse_command, parse_request
from events.commands.bookkeeping import AssignSeat
from events.commands.corrections import AnyCorrection
from events.errors import Malformed, Refused
from events.ids import is_action
from events.store.store import Campaign
from events.values import Value
from projections.lens.visibility import Lens
from projections.queries import report
from projections.timeline import timeline
from web.http.access import any_seat, anyone, gm_only, host_only, visit
from web.http.arguments import body, number_arg
from web.http.site import library

blueprint = Blueprint("api", __name__)
ONE = "/api/campaigns/<campaign>"


class NewCampaign(Value, frozen=True):
    name: str


class CampaignChanges(Value, frozen=True):
    name: str | None = None
    archived: bool | None = None


class NewSeat(Value, frozen=True):
    fighters: tuple[str, ...] = ()
    gm: bool = False
    name: str = ""


def _listed(campaign: Campaign) -> dict[str, Any]:
    return {"id": campaign.id, "name": campaign.name, "archived": campaign.archived}


@blueprint.get("/healthz")
@anyone
def health() -> ResponseReturnValue:
    return {"ok": True}


@blueprint.get("/api/campaigns")
@host_only
def campaigns() -> ResponseReturnValue:
    return {"campaigns": [_listed(each) for each in library().campaigns()]}


@blueprint.post("/api/campaigns")
@host_only
def create() -> ResponseReturnValue:
    return _listed(library().create(convert(body(), NewCampaign).name)), 201


@blueprint.patch(ONE)
@gm_only
def update(campaign: str) -> ResponseReturnValue:
    return _listed(library().update(campaign, **msgspec.to_builtins(convert(body(), CampaignChanges))))


@blueprint.post(f"{ONE}/commands")
@any_seat
def commands(campaign: str) -> ResponseReturnValue:
    here, sent = visit(), parse_request(body())
    first = sent[0]
    if len(sent) == 1 and isinstance(first, AnyCorrection) and first.preview:
        return patch_report(here.lens, preview(here.table, here.seat, first))
    if isinstance(first, AssignSeat) and first.seat is None and here.seat.gm:
        raise Refused("Name the `seat` to change. A new one is made by posting to /seats.")
    try:
        answer = library().submit(campaign, sent, here.seat.id, request.headers.get("Idempotency-Key") or None)
    except Unsettled as unsettled:
        fresh = Lens(library().table(campaign), here.seat)
        return {"error": str(unsettled), **patch_report(fresh, unsettled.patch)}, 409
    return dict(msgspec.to_builtins(answer))


@blueprint.get(f"{ONE}/state")
@any_seat
def state(campaign: str) -> ResponseReturnValue:
    return report.state_at(visit().lens, number_arg("at"))


@blueprint.get(f"{ONE}/timeline")
@any_seat
def lines(campaign: str) -> ResponseReturnValue:
    before = request.args.get("before")
    if before is not None and not is_action(before):
        raise Malformed("`before` must be an action’s id.")
    return {"lines": msgspec.to_builtins(list(islice(timeline.newest_first(visit().lens, before), 100)))}


@blueprint.get(f"{ONE}/log")
@any_seat
def log(campaign: str) -> ResponseReturnValue:
    return Response(library().export(campaign, visit().lens), content_type="application/x-ndjson; charset=utf-8")


@blueprint.get(f"{ONE}/seats")
@gm_only
def seats(campaign: str) -> ResponseReturnValue:
    lens = visit().lens
    return {
        "seats": [
            {
                "seat": each.id,
                "name": lens.seat_name(each.id),
                "gm": each.gm,
                "fighters": [*map(lens.name, each.fighters)],
            }
            for each in lens.table.moment.ledger.seats.values()
            if not each.revoked
        ]
    }


@blueprint.post(f"{ONE}/seats")
@gm_only
def add_seat(campaign: str) -> ResponseReturnValue:
    command = parse_command({"do": "assign_seat", **msgspec.to_builtins(convert(body(), NewSeat))})
    assert isinstance(command, AssignSeat)
    seat, token = library().add_seat(campaign, command, visit().seat.id)
    return {"seat": seat, "token": token}, 201
