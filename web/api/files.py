"""Verifying and importing logs."""

from typing import Annotated, Literal, TypedDict

from flask import Blueprint, request
from msgspec import Meta, Struct

from commands.files.log_import import MAX_UPLOAD_BYTES, Diverged
from commands.verify import Report
from events.limits import Name
from web.api.operations import Failure, operation
from web.http.access import any_seat, gm_only, host_only, uploads, visit
from web.http.arguments import arguments
from web.http.uploads import import_upload, uploaded, verify_for_seat

blueprint = Blueprint("files_api", __name__)


class WithReceipt(Struct, frozen=True):
    receipt: Annotated[str, Meta(description="`SEQ:HASH`, of a record that the log must hold.")] = ""


class ImportAs(Struct, frozen=True):
    name: Name
    copy: Annotated[bool, Meta(description="Make a new campaign even if one has this name.")] = False


class ImportReport(TypedDict):
    id: str
    name: str
    outcome: Literal["created", "extended", "unchanged"]
    added: int
    report: Report


class Parted(Failure):
    """The log and the campaign differ from this record on."""

    record: int


Outcome = tuple[ImportReport, Literal[200, 201]] | tuple[Parted, Literal[409]]


def _answer(name: str, copy: bool = False) -> Outcome:
    try:
        imported = import_upload(name, copy)
    except Diverged as parted:
        return Parted(error=str(parted), record=parted.record), 409
    return ImportReport(
        id=imported.campaign.id,
        name=imported.campaign.name,
        outcome=imported.outcome,
        added=imported.added,
        report=imported.report,
    ), 201 if imported.outcome == "created" else 200


@blueprint.route("/api/campaigns/<campaign>/verify", methods=["GET", "POST"])
@any_seat
@uploads(MAX_UPLOAD_BYTES)
@operation("Verify the campaign’s log, or one that is posted", query=WithReceipt)
def verify_log(campaign: str) -> Report:
    file = uploaded() if request.method == "POST" else None
    return verify_for_seat(file, arguments(WithReceipt).receipt)


@blueprint.post("/api/campaigns/<campaign>/import")
@gm_only
@uploads(MAX_UPLOAD_BYTES)
@operation("Extend the campaign with a log that continues it")
def extend(campaign: str) -> Outcome:
    return _answer(visit().campaign.name)


@blueprint.post("/api/import")
@host_only
@uploads(MAX_UPLOAD_BYTES)
@operation("Import a log", query=ImportAs)
def import_log() -> Outcome:
    asked = arguments(ImportAs)
    return _answer(asked.name, asked.copy)
