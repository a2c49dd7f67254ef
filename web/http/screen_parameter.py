"""The `?screen=` parameter, which keeps one window of a GM's browser on the players' side.

A browser's windows share its cookies, so the choice travels in the address. `?screen=tv` shows a GM what a spectator
sees, and leaves any other seat as it is. `?screen=41` is seat 41, in a browser that holds that seat's token, and
otherwise the same as `tv`. So it never opens more than the cookies do.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from flask import current_app, g, request

from events.ids import SeatId

TV = "tv"
Route = TypeVar("Route", bound=Callable[..., Any])


def players_screen(view_function: Route) -> Route:
    """Mark a route as `?screen=tv` even if its address does not say so."""
    view_function.screen = TV  # type: ignore[attr-defined]
    return view_function


def screen() -> str | None:
    """Return the request's screen: `tv`, a seat's number, or None if its cookies alone decide."""
    if "screen" not in g:
        by_program = request.path.startswith("/api/") and "Authorization" in request.headers  # which has no windows
        asked = None if by_program else request.args.get("screen")
        if asked is None:
            g.screen = getattr(current_app.view_functions.get(request.endpoint or ""), "screen", None)
        else:
            g.screen = asked if re.fullmatch(r"[0-9]{1,12}", asked) else TV
    found: str | None = g.screen
    return found


def screen_of(seat: SeatId) -> str:
    """Return the value of `?screen=` that names a seat."""
    return seat.removeprefix("seat:")


def named_seat() -> SeatId | None:
    return None if screen() in (None, TV) else SeatId(f"seat:{screen()}")


@contextmanager
def links_for_screen(other: str | None) -> Iterator[None]:
    """Make the links that are built inside the block lead to another screen."""
    own, g.screen = screen(), other
    try:
        yield
    finally:
        g.screen = own
