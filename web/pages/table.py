"""The live table, its view for a TV, and the stream that keeps both up to date."""

import time
from collections.abc import Callable, Iterator

from flask import Blueprint, Response, render_template, request, session
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from events.errors import Missing
from projections import timeline
from web.access import any_seat, visit
from web.board import Board
from web.hub import Hub
from web.site import site

blueprint = Blueprint("table", __name__, url_prefix="/c/<campaign>")

BOARDS = ("table", "tv", "roster")
MAX_LINES = 300
HEARTBEAT_SECONDS = 10


def board(view: str, lines: int = timeline.PAGE) -> Markup:
    """Drawn once for everyone who would see the same."""
    here = visit()
    lens = here.public if view == "tv" or here.seat.spectator else here.lens
    key = (here.campaign, here.table.moment.hash, view, lines, "gm" if lens.seat.gm else lens.seat.id)

    def draw() -> str:
        drawn = Board(lens, here.public, controls=not here.campaign.archived, lines=lines)
        return render_template(f"table/board_{view}.html", view=drawn)

    return Markup(site().boards.get(key, draw))


@blueprint.get("")
@any_seat
def page(campaign: str) -> ResponseReturnValue:
    view = "tv" if visit().seat.spectator else "table"
    return render_template("table/page.html", name=view, board=board(view))


@blueprint.get("/tv")
@any_seat
def tv(campaign: str) -> ResponseReturnValue:
    """Shows no secret, even from the GM's own laptop."""
    return render_template("table/page.html", name="tv", board=board("tv"))


@blueprint.get("/board/<view>")
@any_seat
def live(campaign: str, view: str) -> ResponseReturnValue:
    if view not in BOARDS:
        raise Missing("There is no such view.")
    table, asked = visit().table, request.args
    lines = max(1, min(asked.get("lines", timeline.PAGE, type=int), MAX_LINES))
    unchanged = asked.get("seen") == f"{table.moment.seq}:{table.moment.hash}"
    response = Response(status=204) if unchanged else Response(board(view, lines))
    seq, _, hashed = asked.get("receipt", "").partition(":")
    if seq.isascii() and seq.isdecimal() and len(seq) < 12:
        # The browser may have seen a later head than this request did, but only if the log still leads there.
        response.headers["Receipt"] = "held" if table.history.at(int(seq)).hash == hashed else "lost"
    return response


def _events(
    hub: Hub, campaign_id: str, browser: str | None, head: tuple[int, str], gone: Callable[[], bool]
) -> Iterator[str]:
    """Says only that the head moved, so it can hold no secret."""
    with hub.watching(campaign_id, browser) as moved:
        # With no room for another stream, this one ends at once, and reconnecting becomes polling.
        yield f"retry: {500 if moved else 1500}\nevent: moved\ndata: {head[0]}:{head[1]}\n\n"
        if moved is None:
            return
        hub.wake(campaign_id)
        spoke = time.monotonic()
        while not hub.stopping.is_set() and not gone():
            moved.clear()
            latest = hub.head(campaign_id) or head
            if latest != head or time.monotonic() - spoke > HEARTBEAT_SECONDS:
                head, spoke = latest, time.monotonic()
                yield f"event: moved\ndata: {head[0]}:{head[1]}\n\n"
            moved.wait(1)


@blueprint.get("/stream")
@any_seat
def stream(campaign: str) -> ResponseReturnValue:
    moment, gone = visit().table.moment, request.environ.get("waitress.client_disconnected", lambda: False)
    events = _events(site().hub, campaign, session.get("csrf_token"), (moment.seq, moment.hash), gone)
    return Response(events, mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
