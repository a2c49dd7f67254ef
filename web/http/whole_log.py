"""Running a request again on the whole log, when it asks about something from before the campaign's snapshot."""

from collections.abc import Callable
from dataclasses import replace

from flask import g, request, session
from flask.typing import ResponseReturnValue

from events.errors import Stale
from projections.history.not_loaded import NotLoaded
from web.http.access import visit
from web.http.app_state import repository


def with_whole_log_if_needed(route: Callable[[], ResponseReturnValue]) -> ResponseReturnValue:
    named = request.view_args or {}
    campaign = named.get("campaign") or named.get("key")  # an invitation's routes have no seat, and call it `key`
    if campaign is None:
        return route()
    kept = dict(session)
    try:
        return route()
    except NotLoaded:
        view = repository().whole_view(campaign)
    if "has_written" in g:  # running it again would write twice
        raise Stale("That was done. Reload the page to see it.")
    if "visit" in g:
        g.visit = replace(visit(), view=view)
    # The first run may have used up a message or an upload.
    if kept != session:
        session.update(kept)
    for _, file in request.files.items(multi=True):
        file.seek(0)
    return route()
