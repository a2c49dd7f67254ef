"""Rate limits, as token buckets."""

import threading
import time
from collections import OrderedDict

from werkzeug.exceptions import TooManyRequests

MAX_BUCKETS = 10_000


class Throttle:
    def __init__(self, burst: int, per_second: float) -> None:
        self.burst, self.per_second = burst, per_second
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def spend(self, who: str) -> None:
        with self._lock:
            now = time.monotonic()
            left, then = self._buckets.pop(who, (self.burst, now))
            left = min(self.burst, left + max(0, now - then) * self.per_second)
            self._buckets[who] = (left - (left >= 1), now)
            if len(self._buckets) > MAX_BUCKETS:
                self._buckets.popitem(last=False)
        if left < 1:
            raise TooManyRequests("That is too many requests, too fast. Wait a moment.", retry_after=1)
