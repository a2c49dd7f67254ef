"""A bounded cache that builds each value once, however many threads ask at the same moment."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

V = TypeVar("V")


class Memo(Generic[V]):
    def __init__(self, size: int) -> None:
        self._size = size
        self._cells: OrderedDict[Hashable, tuple[threading.Lock, list[V]]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, build: Callable[[], V]) -> V:
        with self._lock:
            building, cell = self._cells.setdefault(key, (threading.Lock(), []))
            self._cells.move_to_end(key)
            if len(self._cells) > self._size:
                self._cells.popitem(last=False)
        with building:
            if not cell:
                cell.append(build())
            return cell[0]
