"""Drawing a board, once for everyone who would see the same."""

from collections.abc import Hashable

from flask import render_template
from markupsafe import Markup

from projections.timeline import timeline
from web.board.board import Board
from web.http import screens
from web.http.access import Visit, visit
from web.http.site import site

BOARDS = ("table", "tv", "roster", "between")


def _public(here: Visit, view: str) -> bool:
    return view == "tv" or here.seat.spectator


def _leads_to(view: str, screen: str | None) -> str | None:
    """Whoever draws the TV's board, the GM's browser may be showing it. So one drawing still serves every spectator."""
    return screen or (screens.TV if view == "tv" else None)


def board_key(here: Visit, screen: str | None, view: str, lines: int = timeline.PAGE) -> Hashable:
    viewer = "public" if _public(here, view) else "gm" if here.seat.gm else here.seat.id
    return here.campaign, here.view.moment.hash, view, lines, viewer, _leads_to(view, screen)


def draw(view: str, lines: int = timeline.PAGE) -> str:
    here = visit()
    lens = here.public if _public(here, view) else here.lens
    drawn = Board(lens, here.public, controls=not here.campaign.archived, lines=lines)
    with screens.drawing_for(_leads_to(view, screens.screen())):
        return render_template(f"table/board_{view}.html", view=drawn)


def board(view: str, lines: int = timeline.PAGE) -> Markup:
    return Markup(site().boards.get(board_key(visit(), screens.screen(), view, lines), lambda: draw(view, lines)))
