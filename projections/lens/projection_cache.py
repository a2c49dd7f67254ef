"""Working a reading of a volume out once, and again only when something can have changed it.

That is a change to the story up to the volume's end, or a later name, hiding or reveal of something that it knew.
"""

import threading
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar

from events import ids
from projections.history.encounter_spans import EncounterSpan, encounter_spans
from projections.lens.visibility import Lens

T = TypeVar("T")


class _Reading:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.of: object = None
        self.value: Any = None


class ProjectionCache:
    """A campaign in memory keeps one reading of each sort, for each volume and each way of seeing it."""

    def __init__(self, lens: Lens) -> None:
        self.lens, self.spans = lens, encounter_spans(lens.view)
        hiders, own = lens.view.history.index.hiders, lens.seat.fighters
        self._viewer = lens.seat.gm or tuple(each for each in own if each in hiders or ids.sheet(each) in hiders)

    @cached_property
    def _later(self) -> list[list[Hashable]]:
        """For each volume, what was done afterwards to the things that it knew, and whether that stands."""
        view, found = self.lens.view, list[list[Hashable]]([] for _ in self.spans)
        for subject, action in list(view.history.index.retellers):
            first, end = map(view.state.encounters_begun, (ids.maker(subject), action.id))
            if first < end and action.seq <= view.moment.seq:
                done: tuple[Hashable, ...] = (action.seq, view.standing(action.id) is action)
                if subject in view.history.index.revealers:
                    done += self._changes_to(subject)
                for later in found[first:end]:
                    later.append(done)
        return found

    def _changes_to(self, subject: str) -> tuple[int, ...]:
        """A reveal does not release what was replaced before it."""
        view, index = self.lens.view, self.lens.view.history.index
        changers = [*index.rewriters.get(ids.sheet(ids.owner(subject)), ())]
        changers += [action for each in index.attached.get(subject, ()) for action in index.removers.get(each, ())]
        last = max(ids.place(each.id) for each in index.revealers[subject])
        return tuple(each.seq for each in view.that_stand(changers) if ids.place(each.id) <= last)

    def read(self, number: int, work: Callable[[Lens, EncounterSpan], T]) -> T:
        """`work` is a function of the module that asks, and names the sort. What it gives must never be changed."""
        view, span = self.lens.view, self.spans[number]
        of = (
            (span.following, self._later[number], view.moment.ledger.hidden_undone)
            if span.following
            else view.moment.hash
        )
        reading = view.history.readings.setdefault((work, self._viewer, number), _Reading())
        with reading.lock:
            if reading.of != of:
                reading.value, reading.of = work(self.lens, span), of
            value: T = reading.value
            return value

    def read_all(self, work: Callable[[Lens, EncounterSpan], T]) -> list[T]:
        return [self.read(number, work) for number in range(len(self.spans))]
