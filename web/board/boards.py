"""Drawing a board, once for everyone who would see the same."""

from collections.abc import Hashable

from flask import render_template
from markupsafe import Markup

from projections.timeline import timeline
from web.board.board import Board
from web.http.access import Visit, visit
from web.http.site import site

BOARDS = ("table", "tv", "roster")


def _public(here: Visit, view: str) -> bool:
    return view == "tv" or here.seat.spectator


def board_key(here: Visit, view: str, lines: int = timeline.PAGE) -> Hashable:
    viewer = "public" if _public(here, view) else "gm" if here.seat.gm else here.seat.id
    return here.campaign, here.table.moment.hash, view, lines, viewer


def draw(view: str, lines: int = timeline.PAGE) -> str:
    here = visit()
    lens = here.public if _public(here, view) else here.lens
    drawn = Board(lens, here.public, controls=not here.campaign.archived, lines=lines)
    return render_template(f"table/board_{view}.html", view=drawn)


def board(view: str, lines: int = timeline.PAGE) -> Markup:
    return Markup(site().boards.get(board_key(visit(), view, lines), lambda: draw(view, lines)))
