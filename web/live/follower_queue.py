"""A queue that serves the screens that follow live play one at a time.

One tap wakes all of them at once. As dozens of threads they would finish no sooner, and the next command would compete
with each of them for the GIL at every trip to the database.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from flask import Flask, g, request

ENDPOINTS = ("table.live", "stream.follow")
PATIENCE_SECONDS = 1  # so that one slow campaign, whose whole log is being read, holds up no other for long


class FollowerQueue:
    def __init__(self) -> None:
        self._lock = threading.Lock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Wait for the other followers, but for no longer than `PATIENCE_SECONDS`."""
        taken = self._lock.acquire(timeout=PATIENCE_SECONDS)
        try:
            yield
        finally:
            if taken:
                self._lock.release()

    def install(self, app: Flask) -> None:
        # A thread that renders a board would otherwise hold up a command for 5 ms at each trip to the database.
        sys.setswitchinterval(min(sys.getswitchinterval(), 0.0005))

        @app.before_request
        def wait() -> None:
            if request.endpoint in ENDPOINTS:
                g.waited = ExitStack()
                g.waited.enter_context(self.turn())

        @app.teardown_request
        def leave(error: BaseException | None) -> None:
            if waited := g.pop("waited", None):
                waited.close()
