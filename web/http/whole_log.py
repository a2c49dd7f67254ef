"""Running a request again on the whole log, when it asks about something from before the campaign's snapshot."""

from collections.abc import Callable
from dataclasses import replace

from flask import g
from flask.typing import ResponseReturnValue

from events.errors import Stale
from projections.history.not_loaded import NotLoaded
from web.http.access import visit
from web.http.app_state import repository


def with_whole_log_if_needed(route: Callable[[], ResponseReturnValue]) -> ResponseReturnValue:
    try:
        return route()
    except NotLoaded:
        g.visit = replace(visit(), view=repository().whole_view(visit().campaign.id))
        if "has_written" in g:  # running it again would write twice
            raise Stale("That was done. Reload the page to see it.") from None
        return route()
