"""Rate limits, counted in this process's memory."""

import threading

from limits import RateLimitItemPerMinute, RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests


class Throttle:
    """Allows each client `per_second` requests, and beyond those, `burst` more in a minute.

    With the two windows, a client that has used up its burst is slowed down, and not shut out for the minute.
    """

    def __init__(self, burst: int, per_second: int, what: str = "requests") -> None:
        self.burst, self.per_second, self.what = burst, per_second, what
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._lock = threading.Lock()  # two threads could otherwise both start the storage's expiry timer

    def hit(self, client: str) -> None:
        """Count one request, and raise a 429 if it is past the limit."""
        with self._lock:
            within_rate = self._limiter.hit(RateLimitItemPerSecond(self.per_second), client)
            if within_rate or self._limiter.hit(RateLimitItemPerMinute(self.burst), client):
                return
        raise TooManyRequests(
            f"That is too many {self.what}, too fast: the limit is {self.per_second} a second, "
            f"after a burst of {self.burst}. Wait a moment.",
            retry_after=1,
        )
