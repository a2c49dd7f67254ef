"""Caching what a projection makes of each encounter, until something happens that could change it.

That is a change to the story up to the encounter's end, or a later name, hiding or reveal of something in it.
"""

import threading
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, Concatenate, ParamSpec, TypeVar

from events import ids
from projections.history.encounter_spans import EncounterSpan, encounter_spans
from projections.lens.visibility import Lens

T = TypeVar("T")
P = ParamSpec("P")


class _Cached:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.valid_for: object = None
        self.value: Any = None


class ProjectionCache:
    """A campaign in memory keeps one result of each projection, for each encounter and each way of seeing it."""

    def __init__(self, lens: Lens) -> None:
        self.lens, self.spans = lens, encounter_spans(lens.view)
        index = lens.view.history.index
        own_secrets = (
            each for each in lens.seat.fighters if index.find("hidden", each) or index.find("hidden", ids.sheet(each))
        )
        self._viewer = lens.seat.gm or tuple(own_secrets)

    @cached_property
    def _later(self) -> list[list[Hashable]]:
        """For each span, what was done afterwards to the things in it, and whether that stands."""
        view, found = self.lens.view, list[list[Hashable]]([] for _ in self.spans)
        for subject, entry in view.history.index.rewordings():
            first, end = map(view.state.encounters_begun, (ids.maker(subject), entry.id))
            if first < end and entry.seq <= view.moment.seq:
                done = (entry.seq, view.history.stands(entry, view.moment.seq), *self._changes_before_reveal(subject))
                for later in found[first:end]:
                    later.append(done)
        return found

    def _changes_before_reveal(self, subject: str) -> tuple[int, ...]:
        """Return the seqs of what was replaced on a thing before it was revealed, which the reveal does not release."""
        view, index = self.lens.view, self.lens.view.history.index
        if not (reveals := index.find("revealed", subject)):
            return ()
        changes = [*index.find("sheet_written", ids.sheet(ids.owner(subject)))]
        changes += [entry for aspect in index.aspects_on(subject) for entry in index.find("removed", aspect)]
        last = max(ids.place(each.id) for each in reveals)
        return tuple(each.seq for each in view.that_stand(changes) if ids.place(each.id) <= last)

    def read(
        self, number: int, project: Callable[Concatenate[Lens, EncounterSpan, P], T], *given: P.args, **named: P.kwargs
    ) -> T:
        """Return the projection of a span, which is made again if it is `given` something else.

        `project` is also its key, and its result must never be changed.
        """
        view, span = self.lens.view, self.spans[number]
        story = (
            (span.following, self._later[number], view.moment.ledger.hidden_undone)
            if span.following
            else view.moment.hash
        )
        cached = view.history.remembered((project, self._viewer, number), _Cached)
        with cached.lock:
            if cached.valid_for != (valid_for := (story, given, named)):
                cached.value, cached.valid_for = project(self.lens, span, *given, **named), valid_for
            value: T = cached.value
            return value

    def read_all(self, project: Callable[[Lens, EncounterSpan], T]) -> list[T]:
        return [self.read(number, project) for number in range(len(self.spans))]
