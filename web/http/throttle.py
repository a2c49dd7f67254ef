"""Rate limits, as token buckets."""

import threading
import time

from cachetools import LRUCache
from werkzeug.exceptions import TooManyRequests

MAX_BUCKETS = 10_000


class Throttle:
    def __init__(self, burst: int, per_second: float, what: str = "requests") -> None:
        self.burst, self.per_second, self.what = burst, per_second, what
        self._buckets: LRUCache[str, tuple[float, float]] = LRUCache(MAX_BUCKETS)
        self._lock = threading.Lock()

    def spend(self, who: str) -> None:
        with self._lock:
            now = time.monotonic()
            left, then = self._buckets.get(who, (self.burst, now))
            left = min(self.burst, left + max(0, now - then) * self.per_second)
            self._buckets[who] = (left - (left >= 1), now)
        if left < 1:
            raise TooManyRequests(
                f"That is too many {self.what}, too fast: the limit is {self.per_second:g} a second, "
                f"after a burst of {self.burst}. Wait a moment.",
                retry_after=1,
            )
