"""Importing characters. The preview's form carries what was read, so nothing is kept between its requests.

With `?dialog=`, each step is drawn for the dialog in which a fighter was being added.
"""

import io
import secrets

import msgspec
from flask import Blueprint, Response, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from commands.request.json_input import convert
from commands.request.rule_choice import plan_rules
from events.commands.plans import Prepare
from events.errors import Malformed, Refused, TooLarge
from importers import MAX_FILE, MAX_UPLOAD, ParsedFile, read
from importers.add_to_campaign import add, preview, preview_in_plan, roster, with_foes
from importers.character_builder import ParsedCharacter, check_count
from importers.fit_to_campaign import Mend
from importers.sheet_summary import summary
from projections.queries.rule_sets import rules_in_force
from web.board.plans import requested_plan
from web.http.access import gm_only, uploads, visit
from web.http.app_state import repository
from web.http.error_handlers import status_of

blueprint = Blueprint("characters", __name__, url_prefix="/c/<campaign>/characters")

_FORMATS = {
    "spreadsheet": "a spreadsheet",
    "xlsx": "an Excel workbook",
    "fari": "Fari",
    "foundry": "Foundry VTT",
    "stat block": "written text",
    "join": "a list of join commands",
}


def _plan() -> Prepare | None:
    """Return the plan that the characters are for, or None if they are for the roster."""
    return requested_plan() if "prepared" in request.args else None


def _track_skills() -> list[str]:
    ledger, plan = visit().view.moment.ledger, _plan()
    rules = plan_rules(ledger, plan) if plan else rules_in_force(visit().state, ledger.usual_rules)
    return list(dict.fromkeys(rules.options.track_skills.values()))


def _query() -> dict[str, str]:
    """Return the query arguments that each step hands on to the next."""
    return {name: request.args[name] for name in ("prepared", "dialog", "side") if name in request.args}


def _start(error: str = "") -> str:
    return render_template(
        "characters/paste.html" if "dialog" in request.args else "characters/page.html",
        query=_query(),
        error=error,
        megabytes=MAX_FILE // 1_000_000,
        has_roster=bool(visit().state.fighters),
        prepared=(plan := _plan()) and plan.name,
    )


def _preview(reading: ParsedFile, mends: list[Mend], error: str = "") -> str:
    plan, view = _plan(), visit().view
    fitted = (
        preview_in_plan(view.moment.ledger, plan, reading.found, mends) if plan else preview(view, reading.found, mends)
    )
    return render_template(
        "characters/pasted.html" if "dialog" in request.args else "characters/preview.html",
        query=_query(),
        reading=reading,
        carried=msgspec.json.encode(reading).decode(),
        source=_FORMATS.get(reading.format, "a file"),
        cards=list(zip(reading.found, mends, fitted, strict=True)),
        prepared=plan and plan.name,
        track_skills=_track_skills(),
        summary=summary,
        fighting=visit().state.fight is not None,
        key=request.form.get("key") or secrets.token_hex(16),
        error=error,
    )


def _sheet_hidden(number: int) -> bool | None:
    if f"sheet-hidden-{number}" in request.form:
        return True
    return False if f"sheet-shown-{number}" in request.form else None


def _mend(number: int, found: ParsedCharacter) -> Mend:
    form = request.form
    fields = {
        "name": form.get(f"name-{number}"),
        "side": form.get(f"side-{number}"),
        "skills": {name: label for name in _track_skills() if (label := form.get(f"{name}-{number}"))},
        "leave_out": f"out-{number}" in form,
        "notes": f"notes-{number}" in form,
        "hidden": f"hidden-{number}" in form,
        "sheet_hidden": _sheet_hidden(number),
        "hidden_aspects": [text for at, text in enumerate(found.join.aspects, 1) if f"secret-{number}-{at}" in form],
    }
    return convert(fields, Mend)


def _first_mend(found: ParsedCharacter) -> Mend:
    """Return a character's initial settings. If the sheet gives no side, the button may, and a plan's is for foes."""
    side = "opposition" if "prepared" in request.args and found.join.side == "players" else request.args.get("side")
    return convert({"side": side or None}, Mend) if found.side_guessed else Mend()


def _added(address: str) -> ResponseReturnValue:
    """Close the dialog, whose page updates by itself, or else redirect to `address`."""
    return (
        Response(status=204, headers={"HX-Trigger": "planned"}) if "dialog" in request.args else redirect(address, 303)
    )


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
            raise Refused(
                "Paste some text first." if "dialog" in request.args else "Choose a file, or paste some text."
            )
        reading = read(file.read(), file.filename or "") if file else read(pasted.encode())
    except (Refused, TooLarge) as refusal:
        return _start(str(refusal)), status_of(refusal)
    return _preview(reading, list(map(_first_mend, reading.found)))


@blueprint.post("/mended")
@gm_only
@uploads(MAX_UPLOAD)
def mended(campaign: str) -> ResponseReturnValue:
    try:
        reading = msgspec.json.decode(request.form.get("reading", ""), type=ParsedFile)
    except msgspec.DecodeError:
        raise Malformed("This preview cannot be read. Choose the file again.") from None
    check_count(len(reading.found))
    mends = [_mend(number, found) for number, found in enumerate(reading.found, 1)]
    if "add" not in request.form:
        return _preview(reading, mends)
    seat, key = visit().seat.id, request.form.get("key") or None
    try:
        with repository().writing(campaign) as writer:
            if "prepared" in request.args:
                plan = requested_plan(writer.view)
                if not writer.has_answered(seat, key):
                    writer.submit([with_foes(writer.view.moment.ledger, plan, reading.found, mends)], seat, key)
                return _added(url_for("plans.plan", prepared=plan.name))
            add(writer, reading.found, mends, seat, key)
    except (Refused, TooLarge) as refusal:
        return _preview(reading, mends, f"Nobody was added. {refusal}"), status_of(refusal)
    return _added(url_for("table.page"))


@blueprint.get("/roster.csv")
@gm_only
def roster_csv(campaign: str) -> ResponseReturnValue:
    response = send_file(io.BytesIO(roster(visit().state)), "text/csv", as_attachment=True, download_name="roster.csv")
    response.headers["Cache-Control"] = "no-store"  # it holds hidden fighters
    return response
