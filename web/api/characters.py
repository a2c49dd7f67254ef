"""Character files in, and the roster out. The body of a POST is the file itself."""

from collections.abc import Sequence
from typing import Any

import msgspec
from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from commands.files.characters import MAX_UPLOAD, Reading, read
from commands.files.characters.campaign import add, preview, roster
from commands.files.characters.fitting import Candidate, Mend
from commands.request.documents import convert, load_json
from web.http.access import gm_only, uploads, visit
from web.http.site import library

blueprint = Blueprint("characters_api", __name__, url_prefix="/api/campaigns/<campaign>/characters")


def _sent() -> tuple[Reading, list[Mend]]:
    mends = convert(load_json(request.args.get("mends", "[]")), list[Mend])
    if request.mimetype == "multipart/form-data" and (file := next(iter(request.files.values()), None)) is not None:
        return read(file.read(), file.filename or ""), mends
    return read(request.get_data(), request.args.get("filename", "")), mends


def _report(reading: Reading, prepared: Sequence[Candidate]) -> dict[str, Any]:
    return {"format": reading.format, "notes": reading.notes, "characters": msgspec.to_builtins(prepared)}


@blueprint.post("/preview")
@gm_only
@uploads(MAX_UPLOAD)
def look(campaign: str) -> ResponseReturnValue:
    reading, mends = _sent()
    return _report(reading, preview(visit().state, reading.found, mends))


@blueprint.post("")
@gm_only
@uploads(MAX_UPLOAD)
def bring_in(campaign: str) -> ResponseReturnValue:
    reading, mends = _sent()
    with library().writing(campaign) as writer:
        key = request.headers.get("Idempotency-Key") or None
        answer, prepared = add(writer, reading.found, mends, visit().seat.id, key)
    return {**msgspec.to_builtins(answer), **_report(reading, prepared)}


@blueprint.get("")
@gm_only
def roster_csv(campaign: str) -> ResponseReturnValue:
    return Response(roster(visit().state), mimetype="text/csv")
