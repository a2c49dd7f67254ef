"""Rendering a live board, once for everyone who would see the same."""

from collections.abc import Hashable

from flask import render_template
from markupsafe import Markup

from projections.timeline import timeline
from web.board.live_board import LiveBoard
from web.http import screen_parameter
from web.http.access import Visit, visit
from web.http.app_state import app_state

BOARD_NAMES = ("table", "tv", "roster", "between")


def _is_public(here: Visit, board_name: str) -> bool:
    return board_name == "tv" or here.seat.spectator


def _link_screen(board_name: str, screen: str | None) -> str | None:
    """Return the screen that a board's links lead to.

    The TV's board may be showing in the GM's browser, whoever rendered it. With `tv` in its links, one rendering still
    serves every spectator.
    """
    return screen or (screen_parameter.TV if board_name == "tv" else None)


def board_key(here: Visit, screen: str | None, board_name: str, lines: int = timeline.PAGE) -> Hashable:
    """Return the cache key of a board. Requests with equal keys get the same HTML."""
    viewer = "public" if _is_public(here, board_name) else "gm" if here.seat.gm else here.seat.id
    return here.campaign, here.view.moment.hash, board_name, lines, viewer, _link_screen(board_name, screen)


def render_board(board_name: str, lines: int = timeline.PAGE) -> str:
    here = visit()
    lens = here.public if _is_public(here, board_name) else here.lens
    board = LiveBoard(lens, here.public, controls=not here.campaign.archived, lines=lines)
    with screen_parameter.links_for_screen(_link_screen(board_name, screen_parameter.screen())):
        return render_template(f"table/board_{board_name}.html", board=board)


def cached_board(board_name: str, lines: int = timeline.PAGE) -> Markup:
    return Markup(
        app_state().board_cache.get(
            board_key(visit(), screen_parameter.screen(), board_name, lines), lambda: render_board(board_name, lines)
        )
    )
