"""Taking turns at checking logs, since a check holds a whole campaign in memory."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from werkzeug.exceptions import TooManyRequests

WAIT_SECONDS = 5


class ConcurrencyLimit:
    def __init__(self, at_once: int, waiting: int, whose: str) -> None:
        self._working = threading.BoundedSemaphore(at_once)
        self._line = threading.BoundedSemaphore(at_once + waiting)  # whoever waits holds one of the server's threads
        self._refusal = f"Other logs are being checked: the limit is {at_once} at a time for {whose}. Try again soon."

    @contextmanager
    def take(self) -> Iterator[None]:
        with ExitStack() as held:
            for places, patience in ((self._line, 0), (self._working, WAIT_SECONDS)):
                if not places.acquire(timeout=patience):
                    raise TooManyRequests(self._refusal, retry_after=WAIT_SECONDS)
                held.callback(places.release)
            yield
