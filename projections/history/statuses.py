"""A mapping of statuses by id that all moments of a history share, since a copy each would grow with the square."""

from collections.abc import Iterator, Mapping
from typing import Generic, Protocol, Self, TypeVar


class _Identified(Protocol):
    @property
    def id(self) -> str: ...


K = TypeVar("K", bound=str)
S = TypeVar("S", bound=_Identified)


class Statuses(Mapping[K, S], Generic[K, S]):
    """The statuses as they were at one record. A subclass names their type as `status`, for snapshots."""

    status: type[S]

    def __init__(self, shared: dict[K, list[tuple[int, S]]] | None = None, seq: int = 0) -> None:
        self._shared, self._seq = {} if shared is None else shared, seq

    def __getitem__(self, key: K) -> S:
        for seq, status in reversed(self._shared[key]):
            if seq <= self._seq:
                return status
        raise KeyError(key)

    def __iter__(self) -> Iterator[K]:
        return (key for key, changes in list(self._shared.items()) if changes[0][0] <= self._seq)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def changed(self, seq: int, key: K, status: S) -> Self:
        self._shared[key] = [*self._shared.get(key, ()), (seq, status)]
        return type(self)(self._shared, seq)
