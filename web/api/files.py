"""Verifying and importing logs."""

from typing import Any

import msgspec
from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from commands.files.archive import MAX_UPLOAD_BYTES, Diverged
from events.errors import Malformed
from web.http.access import any_seat, gm_only, host_only, uploads, visit
from web.http.arguments import flag_arg
from web.http.uploads import check, take_in, uploaded

blueprint = Blueprint("files_api", __name__)


def _answer(name: str, copy: bool = False) -> tuple[dict[str, Any], int]:
    try:
        imported = take_in(name, copy)
    except Diverged as parted:
        return {"error": str(parted), "record": parted.record}, 409
    return {
        "id": imported.campaign.id,
        "name": imported.campaign.name,
        "outcome": imported.outcome,
        "added": imported.added,
        "report": msgspec.to_builtins(imported.report),
    }, 201 if imported.outcome == "created" else 200


@blueprint.route("/api/campaigns/<campaign>/verify", methods=["GET", "POST"])
@any_seat
@uploads(MAX_UPLOAD_BYTES)
def verify_log(campaign: str) -> ResponseReturnValue:
    file = uploaded() if request.method == "POST" else None
    return dict(msgspec.to_builtins(check(file, request.args.get("receipt", ""))))


@blueprint.post("/api/campaigns/<campaign>/import")
@gm_only
@uploads(MAX_UPLOAD_BYTES)
def extend(campaign: str) -> ResponseReturnValue:
    return _answer(visit().campaign.name)


@blueprint.post("/api/import")
@host_only
@uploads(MAX_UPLOAD_BYTES)
def import_log() -> ResponseReturnValue:
    if "name" not in request.args:
        raise Malformed("Name the campaign, as `?name=…`.")
    return _answer(request.args["name"], flag_arg("copy"))
