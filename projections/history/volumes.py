"""The story cut where each encounter opens, so that a long campaign can be read a piece at a time."""

from bisect import bisect_left
from itertools import takewhile, zip_longest

from msgspec import Struct

from events import ids
from events.ids import ActionId
from projections.history import story
from projections.history.story import Step
from projections.history.table import Table
from projections.state import Chapter


class Volume(Struct, frozen=True, eq=False):
    """An encounter and all that follows it, up to the next. The first volume is what came before any."""

    table: Table
    chapter: Chapter | None
    opening: Step | None
    following: Step | None  # the next opening. Any change to the story before it makes it a new object

    @property
    def last(self) -> Step | None:
        return self.following.previous if self.following else self.table.moment.step

    def steps(self) -> list[Step]:
        before = self.opening and self.opening.previous
        return list(takewhile(lambda step: step is not before, story.backwards(self.last)))[::-1]

    def lines(self) -> list[ActionId]:
        """With those that were taken back."""
        order = self.table.history.order
        first, end = (
            bisect_left(order, ids.place(step.action.id), key=ids.place) if step else None
            for step in (self.opening, self.following)
        )
        return order[first:end]


def _openings(table: Table) -> tuple[Step, ...]:
    """The walk back ends at the first that is still as it was when last asked."""
    known, chapters, found = table.history.openings, table.state.chapters, list[Step]()
    steps = story.backwards(table.moment.step)
    for index in reversed(range(len(chapters))):
        opening = next(step for step in steps if step.action.id == chapters[index].id)
        if index < len(known) and known[index] is opening:
            break
        found.append(opening)
    table.history.openings = openings = (*known[: len(chapters) - len(found)], *reversed(found))
    return openings


def volumes(table: Table) -> list[Volume]:
    openings = _openings(table)
    parts = zip_longest((None, *table.state.chapters), (None, *openings), openings)
    return [Volume(table, *each) for each in parts]
