"""Verifying and importing logs, and the handling of uploads that the pages share."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO, cast

import msgspec
from flask import Blueprint, current_app, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import TooManyRequests

from commands import archive
from commands.archive import MAX_UPLOAD_BYTES, Diverged, Imported
from commands.verify import Report, verify
from events.errors import Malformed, Refused
from web.access import any_seat, gm_only, host_only, uploads, visit
from web.api.common import flag_arg
from web.site import library

blueprint = Blueprint("files_api", __name__)
AT_ONCE = 2  # a check holds a whole campaign in memory, and any seat can ask for one
WAIT_SECONDS = 5

blueprint.record_once(lambda setup: setup.app.extensions.update(checks=threading.BoundedSemaphore(AT_ONCE)))


@contextmanager
def _turn() -> Iterator[None]:
    room = current_app.extensions["checks"]
    if not room.acquire(timeout=WAIT_SECONDS):
        raise TooManyRequests("Other logs are being checked. Try again in a moment.", retry_after=WAIT_SECONDS)
    try:
        yield
    finally:
        room.release()


def uploaded() -> BinaryIO:
    """A form's `file`, or else the body itself."""
    if request.mimetype != "multipart/form-data":
        return cast(BinaryIO, request.stream)
    if not (file := request.files.get("file")):
        raise Refused("Choose a log file first.", "file")
    return cast(BinaryIO, file.stream)


def check(file: BinaryIO | None, receipt: str) -> Report:
    """With no file, the campaign's own log as the seat may see it."""
    here = visit()
    lines = archive.log_lines(file) if file is not None else library().export(here.campaign.id, here.lens)
    with _turn():
        return verify(lines, receipt.strip() or None)


def take_in(name: str, copy: bool = False) -> Imported:
    file = uploaded()
    with _turn():
        return archive.import_log(library(), file, name, copy)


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
