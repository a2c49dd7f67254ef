"""The lines of the live timeline. Play adds one at a time, so the others are worded and drawn only once."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from events import ids
from events.ids import ActionId
from projections.lens.visibility import Lens
from projections.timeline import timeline
from projections.timeline.timeline import Line
from web.http.access import visit
from web.http.site import site


class DrawnLine:
    def __init__(self, line: Line) -> None:
        self.line = line
        self._drawn: dict[tuple[bool, bool, str | None], str] = {}

    def drawn(
        self, macro: Callable[[Line, bool, bool], str], correctable: bool, fresh: bool, shown_on: str | None
    ) -> str:
        """Its links lead to the screen that it is shown on."""
        key = correctable, fresh, shown_on
        if key not in self._drawn:
            self._drawn[key] = macro(self.line, correctable, fresh)
        return self._drawn[key]


def entries(lens: Lens, public: Lens, count: int) -> list[DrawnLine]:
    """The newest that this seat may see."""
    history, moment, kept = lens.table.history, lens.table.moment, site().entries
    wording = (visit().campaign.id, moment.reworded, lens.seat.gm, lens.secrets)

    def entry(action: ActionId) -> DrawnLine | None:
        line = timeline.line(lens, action, public=public if lens.seat.gm else None)
        return DrawnLine(line) if line else None

    # The hash of its first request tells a line from the one that has its id after a backup is restored.
    found = (
        kept.get((wording, action, history.lines[action][0][0].hash), partial(entry, action))
        for action in timeline.ids_before(history, ids.action_at(moment.seq + 1))
    )
    return list(islice(filter(None, found), count))
