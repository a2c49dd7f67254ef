"""The rehearsal page. Its stream sends the rendered results as they improve, and closing it stops the work."""

import time
from collections.abc import Iterator
from contextlib import closing

import msgspec
from flask import Blueprint, Response, render_template, request, stream_with_context
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import TooManyRequests

from commands.rehearse import policy
from commands.rehearse.fights import MAX_EXCHANGES
from commands.rehearse.results import RehearsalReport
from commands.rehearse.variants import Rehearsal
from commands.request.json_input import convert
from events.errors import FatelogError
from rules.options import PRESET_NAMES
from web.board.plans import requested_plan
from web.forms import rehearsals
from web.http.access import gm_only, visit
from web.http.app_state import app_state

blueprint = Blueprint("rehearsals", __name__, url_prefix="/c/<campaign>/prepare/rehearsal")

REDRAW_SECONDS = 0.3


@blueprint.get("")
@gm_only
def page(campaign: str) -> ResponseReturnValue:
    plan = requested_plan()
    form = rehearsals.form(visit().state, plan)
    return render_template("plans/rehearsal.html", plan=plan, form=form, typed=form.filled(), policy=policy)


def _event(name: str, **sent: object) -> str:
    return f"event: {name}\ndata: {msgspec.json.encode(sent).decode()}\n\n"


def _results_event(report: RehearsalReport, asked: Rehearsal) -> str:
    """Render a report as an event. Each rule set is followed by the same with the change."""
    order = [each["preset"] for each in report["results"]]
    results = sorted((*report["results"], *report["changed"]), key=lambda each: order.index(each["preset"]))
    html = render_template(
        "plans/results.html", results=results, order=order, names=PRESET_NAMES, asked=asked, longest=MAX_EXCHANGES
    )
    return _event("results", html=html, done=results[0]["fights"], of=asked.fights)


def _events() -> Iterator[str]:
    """Yield the stream's events. A browser cannot read a stream that was refused, so a refusal is an event too."""
    try:
        asked = convert(rehearsals.form(visit().state, requested_plan()).fields_typed(request.args), Rehearsal)
        due = 0.0
        with closing(app_state().rehearsals.run(visit().view, asked)) as reports:
            for report in reports:
                if time.monotonic() >= due:
                    yield _results_event(report, asked)
                    due = time.monotonic() + REDRAW_SECONDS
        yield _results_event(report, asked) + _event("end")
    except FatelogError as error:
        yield _event("end", fault=str(error))
    except TooManyRequests as error:
        yield _event("end", fault=error.description)


@blueprint.get("/stream")
@gm_only
def stream(campaign: str) -> ResponseReturnValue:
    return Response(stream_with_context(_events()), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
