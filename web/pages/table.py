"""The Table page, its TV view, and the route from which every live page fetches its board."""

from typing import Any

from flask import Blueprint, Response, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from events.errors import Missing
from projections.timeline import timeline
from web.board.rendering import BOARD_NAMES, cached_board
from web.http import assets
from web.http.access import any_seat, visit
from web.http.app_state import repository
from web.http.screen_parameter import players_screen

blueprint = Blueprint("table", __name__, url_prefix="/c/<campaign>")

MAX_LINES = 300


@blueprint.get("")
@any_seat
def page(campaign: str) -> ResponseReturnValue:
    board_name = "tv" if visit().seat.spectator else "table"
    return render_template("table/seated.html", board_name=board_name, board_html=cached_board(board_name))


@blueprint.get("/tv")
@any_seat
@players_screen
def tv(campaign: str) -> ResponseReturnValue:
    """Render the TV view, which shows no secret, even on the GM's own laptop."""
    return render_template("table/seated.html", board_name="tv", board_html=cached_board("tv"))


@blueprint.app_url_defaults
def _add_role_and_assets(endpoint: str, values: dict[str, Any]) -> None:
    """Put the page's role and assets in the URLs that it polls, so that it learns of a new seat or an upgrade."""
    if endpoint in ("table.live", "stream.follow") and "visit" in g:
        values.setdefault("assets", assets.fingerprint())
        values.setdefault("role", visit().role)


def _reload_for_role(drawn_for: str) -> Response:
    """Tell a page that was rendered for another role to reload, or to move to its own screen."""
    part, _, screen = drawn_for.partition(".")
    if part != "gm" and visit().seat.gm and screen != visit().role.partition(".")[2]:
        # The GM has signed in, in another window of this browser.
        return Response(status=204, headers={"HX-Redirect": url_for(".page", screen=screen)})
    return Response(status=204, headers={"HX-Refresh": "true"})


@blueprint.get("/board/<view>")
@any_seat
def live(campaign: str, view: str) -> ResponseReturnValue:
    """Return a board's HTML, or 204 if the page has the latest. The route's `view` is the board's name."""
    if view not in BOARD_NAMES:
        raise Missing("There is no such view.")
    current, asked = visit().view, request.args
    if asked.get("role", visit().role) != visit().role:
        return _reload_for_role(asked["role"])
    if "HX-Request" in request.headers and asked.get("assets") != assets.fingerprint():
        return Response(status=204, headers={"HX-Refresh": "true"})
    lines = max(1, min(asked.get("lines", timeline.PAGE, type=int), MAX_LINES))
    unchanged = asked.get("seen") == current.moment.receipt
    response = Response(status=204) if unchanged else Response(cached_board(view, lines))
    seq, _, hashed = asked.get("receipt", "").partition(":")
    if seq.isascii() and seq.isdecimal() and len(seq) < 12:
        # The browser may have seen a later head than this request did, but only if the log still leads there.
        response.headers["Receipt"] = "held" if repository().holds(campaign, int(seq), hashed) else "lost"
    return response
