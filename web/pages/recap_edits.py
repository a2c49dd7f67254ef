"""The page on which the GM edits a recap, and the audit's list of those edits."""

from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from commands.request.parsing import parse_command
from events import ids
from events.errors import Malformed, Missing, Refused
from projections.recap import Selection, editing
from web.http.access import any_seat, gm_only, visit
from web.http.app_state import repository
from web.http.error_handlers import status_of
from web.recap.requested import players_selection

blueprint = Blueprint("recap_edits", __name__, url_prefix="/c/<campaign>")

# What each button of the page sends, besides the sentence.
_EDITS: dict[str, dict[str, str]] = {"cut": {"tell": "never"}, "keep": {}, "reset": {"tell": "usual", "text": ""}}


def _here() -> dict[str, Any]:
    return {name: request.args[name] for name in ("scope", "encounter", "session") if name in request.args}


def _page(selection: Selection, error: str = "") -> str:
    gone = [each for each in editing.outdated(visit().public) if each.original is None]
    return render_template(
        "recap/edit.html",
        title=selection.title,
        sentences=editing.sentences(selection),
        gone=gone,
        here=_here(),
        error=error,
    )


@blueprint.get("/recap/edit")
@gm_only
def page(campaign: str) -> ResponseReturnValue:
    """Render the page. Given a `sentence`, lead to the recap that has it."""
    if "sentence" not in request.args:
        return _page(players_selection())
    if ids.line_of(sentence := request.args["sentence"]) is None:
        raise Missing("The recap has no such sentence.")
    recap: dict[str, Any] = editing.recap_with(visit().public, sentence)
    return redirect(url_for(".page", **recap))


@blueprint.post("/recap/edit")
@gm_only
def edit(campaign: str) -> ResponseReturnValue:
    sentence, how = request.form.get("sentence", ""), request.form.get("how", "")
    text = request.form.get("text", "").strip().replace("\r\n", "\n")
    if how == "add":
        command = {"do": "add_to_recap", "after": sentence, "text": text}
    else:
        command = {"do": "edit_recap", "sentence": sentence, **_EDITS.get(how, {"text": text})}
    try:
        repository().submit(campaign, [parse_command(command)], visit().seat.id)
    except (Refused, Malformed) as error:
        return _page(players_selection(), str(error)), status_of(error)
    return redirect(url_for(".page", _anchor=f"s-{sentence}", **_here()), 303)


@blueprint.get("/recap/outdated")
@gm_only
def outdated(campaign: str) -> ResponseReturnValue:
    return render_template("recap/outdated.html", outdated=editing.outdated(visit().public))


@blueprint.get("/audit/recap")
@any_seat
def audit(campaign: str) -> ResponseReturnValue:
    here = visit()
    names = {each.id: each.name for each in here.state.encounters}
    return render_template("audit/recap.html", edits=editing.edits(here.public, here.seat.gm), names=names)
