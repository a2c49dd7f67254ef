"""What the GM does about seats outside the log: the invitation, links, who is connected, and who is asking."""

import msgspec
from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from commands.request.documents import convert
from commands.seating import asking, links
from commands.seating.lobby import askers
from commands.seating.occupancy import occupancy
from events.errors import Stale
from events.values import Value
from web.http.access import gm_only, visit
from web.http.arguments import body
from web.http.links import invitation_url, shared_base
from web.http.site import library

blueprint = Blueprint("seats_api", __name__, url_prefix="/api/campaigns/<campaign>")


class AskAnswer(Value, frozen=True):
    agree: bool


@blueprint.route("/invitation", methods=["GET", "POST"])
@gm_only
def invitation(campaign: str) -> ResponseReturnValue:
    current = links.new_invitation(library(), campaign) if request.method == "POST" else visit().campaign
    return {"url": invitation_url(shared_base(), current)}


@blueprint.get("/presence")
@gm_only
def presence(campaign: str) -> ResponseReturnValue:
    seats = occupancy(library(), campaign, visit().table)
    return {"seats": [msgspec.structs.asdict(each) | {"seat": each.seat.id} for each in seats]}


@blueprint.post("/seats/<seat>/token")
@gm_only
def new_token(campaign: str, seat: str) -> ResponseReturnValue:
    key = request.headers.get("Idempotency-Key") or None
    token = links.new_link(library(), campaign, seat, visit().seat.id, key)
    if token is None:
        raise Stale("That token was made already, and is shown only once. Send a new key to get another.")
    return {"seat": seat, "token": token}, 201


@blueprint.route("/asks", methods=["GET", "DELETE"])
@gm_only
def asks(campaign: str) -> ResponseReturnValue:
    if request.method == "DELETE":
        asking.close(library(), campaign, None)
    return {"asks": msgspec.to_builtins(askers(library(), campaign, visit().lens))}


@blueprint.post("/asks/<ask>")
@gm_only
def answer(campaign: str, ask: str) -> ResponseReturnValue:
    if convert(body(), AskAnswer).agree:
        return {"seat": asking.agree(library(), campaign, ask, visit().seat.id)}
    asking.close(library(), campaign, ask)
    return {"seat": None}
