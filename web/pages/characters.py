"""Importing characters. The preview's form carries what was read, so nothing is kept between its requests."""

import io
import secrets

import msgspec
from flask import Blueprint, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from commands.files.characters import MAX_FILE, MAX_UPLOAD, Reading, read
from commands.files.characters.campaign import add, preview, preview_in_plan, roster, with_foes
from commands.files.characters.fitting import Mend
from commands.files.characters.sketch import SIDE_GUESSED, check_count
from commands.files.characters.summary import summary
from commands.request.documents import convert
from events.commands.plans import Prepare
from events.errors import Malformed, Refused, TooLarge
from web.board.plans import asked_plan
from web.http.access import gm_only, uploads, visit
from web.http.failures import status_of
from web.http.site import library

blueprint = Blueprint("characters", __name__, url_prefix="/c/<campaign>/characters")

_TRACK_SKILLS = ("Physique", "Will")
_FORMATS = {
    "spreadsheet": "a spreadsheet",
    "xlsx": "an Excel workbook",
    "fari": "Fari",
    "foundry": "Foundry VTT",
    "join": "a list of join commands",
}


def _plan() -> Prepare | None:
    """That they are for, in place of the roster."""
    return asked_plan() if "prepared" in request.args else None


def _start(error: str = "") -> str:
    return render_template(
        "characters/page.html",
        error=error,
        megabytes=MAX_FILE // 1_000_000,
        has_roster=bool(visit().state.fighters),
        prepared=(plan := _plan()) and plan.name,
    )


def _preview(reading: Reading, mends: list[Mend], error: str = "") -> str:
    plan = _plan()
    fitted = preview_in_plan(plan, reading.found, mends) if plan else preview(visit().state, reading.found, mends)
    return render_template(
        "characters/preview.html",
        reading=reading,
        carried=msgspec.json.encode(reading).decode(),
        source=_FORMATS.get(reading.format, "a file"),
        cards=list(zip(reading.found, mends, fitted, strict=True)),
        prepared=plan and plan.name,
        track_skills=_TRACK_SKILLS,
        summary=summary,
        fighting=visit().state.fight is not None,
        key=request.form.get("key") or secrets.token_hex(16),
        error=error,
    )


def _mend(number: int) -> Mend:
    form = request.form
    fields = {
        "name": form.get(f"name-{number}"),
        "side": form.get(f"side-{number}"),
        "skills": {name: label for name in _TRACK_SKILLS if (label := form.get(f"{name}-{number}"))},
        "leave_out": f"out-{number}" in form,
    }
    return convert(fields, Mend)


@blueprint.get("")
@gm_only
def page(campaign: str) -> ResponseReturnValue:
    return _start()


@blueprint.post("")
@gm_only
@uploads(MAX_UPLOAD)
def look(campaign: str) -> ResponseReturnValue:
    file, pasted = request.files.get("file"), request.form.get("pasted", "")
    try:
        if file and pasted.strip():
            raise Refused("There is both a file and pasted text. Give one at a time.")
        if not file and not pasted.strip():
            raise Refused("Choose a file, or paste some cells.")
        reading = read(file.read(), file.filename or "") if file else read(pasted.encode())
    except (Refused, TooLarge) as refusal:
        return _start(str(refusal)), status_of(refusal)
    as_foes = (_plan() is not None and SIDE_GUESSED in each.notes for each in reading.found)
    return _preview(reading, [Mend(side="opposition" if foe else None) for foe in as_foes])


@blueprint.post("/mended")
@gm_only
@uploads(MAX_UPLOAD)
def mended(campaign: str) -> ResponseReturnValue:
    try:
        reading = msgspec.json.decode(request.form.get("reading", ""), type=Reading)
    except msgspec.DecodeError:
        raise Malformed("This preview cannot be read. Choose the file again.") from None
    check_count(len(reading.found))
    mends = [_mend(number) for number in range(1, len(reading.found) + 1)]
    if "add" not in request.form:
        return _preview(reading, mends)
    try:
        with library().writing(campaign) as writer:
            if "prepared" in request.args:
                plan = with_foes(asked_plan(writer.table), reading.found, mends)
                writer.submit([plan], visit().seat.id)
                return redirect(url_for("plans.plan", prepared=plan.name), 303)
            add(writer, reading.found, mends, visit().seat.id, request.form.get("key") or None)
    except (Refused, TooLarge) as refusal:
        return _preview(reading, mends, f"Nobody was added. {refusal}"), status_of(refusal)
    return redirect(url_for("table.page"), 303)


@blueprint.get("/roster.csv")
@gm_only
def roster_csv(campaign: str) -> ResponseReturnValue:
    response = send_file(io.BytesIO(roster(visit().state)), "text/csv", as_attachment=True, download_name="roster.csv")
    response.headers["Cache-Control"] = "no-store"  # it holds hidden fighters
    return response
