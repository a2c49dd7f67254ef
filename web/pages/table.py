"""The live table, its view for a TV, and the board that each of them shows."""

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from events.errors import Missing
from projections.timeline import timeline
from web.board.boards import BOARDS, board
from web.http.access import any_seat, visit

blueprint = Blueprint("table", __name__, url_prefix="/c/<campaign>")

MAX_LINES = 300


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
    unchanged = asked.get("seen") == table.moment.receipt
    response = Response(status=204) if unchanged else Response(board(view, lines))
    seq, _, hashed = asked.get("receipt", "").partition(":")
    if seq.isascii() and seq.isdecimal() and len(seq) < 12:
        # The browser may have seen a later head than this request did, but only if the log still leads there.
        response.headers["Receipt"] = "held" if table.history.at(int(seq)).hash == hashed else "lost"
    return response
