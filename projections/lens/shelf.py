"""Working a reading of a volume out once, and again only when something can have changed it.

That is a change to the story up to the volume's end, or a later name, hiding or reveal of something that it knew.
"""

import threading
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar

from events import ids
from projections.history.volumes import Volume, volumes
from projections.lens.visibility import Lens

T = TypeVar("T")


class _Reading:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.of: object = None
        self.value: Any = None


class Shelf:
    """A campaign in memory keeps one reading of each sort, for each volume and each way of seeing it."""

    def __init__(self, lens: Lens) -> None:
        self.lens, self.volumes = lens, volumes(lens.table)
        hiders, own = lens.table.history.index.hiders, lens.seat.fighters
        self._viewer = lens.seat.gm or tuple(each for each in own if each in hiders or ids.sheet(each) in hiders)

    @cached_property
    def _later(self) -> list[list[Hashable]]:
        """For each volume, what was done afterwards to the things that it knew, and whether that stands."""
        table, found = self.lens.table, list[list[Hashable]]([] for _ in self.volumes)
        for subject, action in list(table.history.index.retellers):
            first, end = map(table.state.chapters_begun, (ids.maker(subject), action.id))
            if first < end and action.seq <= table.moment.seq:
                done: tuple[Hashable, ...] = (action.seq, table.standing(action.id) is action)
                if subject in table.history.index.revealers:
                    done += self._changes_to(subject)
                for later in found[first:end]:
                    later.append(done)
        return found

    def _changes_to(self, subject: str) -> tuple[int, ...]:
        """A reveal does not release what was replaced before it."""
        table, index = self.lens.table, self.lens.table.history.index
        changers = [*index.rewriters.get(ids.sheet(ids.owner(subject)), ())]
        changers += [action for each in index.attached.get(subject, ()) for action in index.removers.get(each, ())]
        last = max(ids.place(each.id) for each in index.revealers[subject])
        return tuple(each.seq for each in table.that_stand(changers) if ids.place(each.id) <= last)

    def read(self, number: int, work: Callable[[Lens, Volume], T]) -> T:
        """`work` is a function of the module that asks, and names the sort. What it gives must never be changed."""
        table, volume = self.lens.table, self.volumes[number]
        of = (
            (volume.following, self._later[number], table.moment.ledger.hidden_undone)
            if volume.following
            else table.moment.hash
        )
        reading = table.history.readings.setdefault((work, self._viewer, number), _Reading())
        with reading.lock:
            if reading.of != of:
                reading.value, reading.of = work(self.lens, volume), of
            value: T = reading.value
            return value

    def read_all(self, work: Callable[[Lens, Volume], T]) -> list[T]:
        return [self.read(number, work) for number in range(len(self.volumes))]
