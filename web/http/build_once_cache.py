"""A bounded cache that builds each value once, however many threads ask at the same moment."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from cachetools import LRUCache, cached

V = TypeVar("V")


class BuildOnceCache(Generic[V]):
    def __init__(self, size: int) -> None:
        lock = threading.Lock()  # given by itself too, since entering a Condition costs more

        @cached(LRUCache(size), key=lambda key, build: key, lock=lock, condition=threading.Condition(lock))
        def get(key: Hashable, build: Callable[[], V]) -> V:
            return build()

        self.get: Callable[[Hashable, Callable[[], V]], V] = get
