"""Screens that follow the table are served one at a time.

One tap wakes all of them at once. As dozens of threads they would finish no sooner, and the next command would
compete with each of them for the GIL at every trip to the database.
"""

import sys
import threading

from flask import Flask, g, request

ENDPOINTS = ("table.live", "table.stream")
PATIENCE_SECONDS = 1  # so that one slow campaign, being read from its start, holds up no other for long


def install(app: Flask) -> None:
    # The one being drawn would otherwise hold up a command for 5 ms at each of those trips.
    sys.setswitchinterval(min(sys.getswitchinterval(), 0.0005))
    turn = threading.Lock()

    @app.before_request
    def wait() -> None:
        g.has_turn = request.endpoint in ENDPOINTS and turn.acquire(timeout=PATIENCE_SECONDS)

    @app.teardown_request
    def leave(error: BaseException | None) -> None:
        if g.pop("has_turn", False):
            turn.release()
