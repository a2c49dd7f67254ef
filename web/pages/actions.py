"""Sending commands from the board: one-tap buttons, and the dialogs with their forms."""

import hashlib

from flask import Blueprint, Response, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import escape

from commands.request.json_input import load_json
from commands.request.parsing import parse_request
from commands.request.permissions import check_sender
from events.commands import Command
from events.errors import Malformed, Refused
from events.log import chain
from web.board.dialogs import form_context, render_dialog
from web.forms import form_for
from web.forms.requests import request_for
from web.http.access import any_seat, visit
from web.http.app_state import repository
from web.http.error_handlers import status_of

blueprint = Blueprint("actions", __name__, url_prefix="/c/<campaign>")


def _send(commands: list[Command]) -> Response:
    here, key = visit(), request.headers.get("Idempotency-Key")
    # A page has one key until it hears back, so the request itself tells two different taps apart.
    key = key and key + hashlib.sha256(chain.canonical(commands)).hexdigest()
    repository().submit(here.campaign.id, commands, here.seat.id, key)
    return Response(status=204)


@blueprint.post("/send")
@any_seat
def send(campaign: str) -> ResponseReturnValue:
    check_sender(visit().seat)
    return _send(parse_request(load_json(request.form.get("request", ""))))


@blueprint.get("/do/<do>")
@any_seat
def form(campaign: str, do: str) -> ResponseReturnValue:
    found = form_for(do, form_context(request.args, do))
    return render_dialog(found, found.prefilled(request.args))


@blueprint.get("/do/<do>/summary")
@any_seat
def summary(campaign: str, do: str) -> ResponseReturnValue:
    """Return the line that says what a form would roll.

    The form asks while it is still being filled in, so what makes no sense any more gets no line, and no error.
    """
    try:
        found = form_for(do, form_context(request.args, do))
    except Refused:
        return ""
    return escape(found.summary(request.args)) if found.summary else ""


@blueprint.post("/do/<do>")
@any_seat
def submit(campaign: str, do: str) -> ResponseReturnValue:
    context = form_context(request.form, do)
    found = form_for(do, context)
    try:
        command = found.command(request.form)
        if ask_first := found.ask_first(command):
            return render_dialog(*ask_first)
        done = _send(request_for(context, command, request.form))
    except (Refused, Malformed) as error:
        if "inline" in request.form:
            raise
        return render_dialog(found, request.form, error), status_of(error)
    if "to_table" in request.form:
        done.headers["HX-Redirect"] = url_for("table.page")
    if request.form.get("then") != "again":
        return done
    added = found.filled()
    added["side"] = request.form.get("side", "")
    found.intro = f"{request.form.get('name')} is in. Who is next?"
    return render_dialog(found, added)
