"""The encounter and exchange that a line of the story falls in, whether or not it still stands."""

from bisect import bisect_right

from msgspec import Struct

from events import ids
from events.ids import ActionId
from events.story.encounter import EncounterClosed, EncounterOpened
from events.story.turns import ExchangeBegan
from projections.history import story
from projections.history.table import Table

_LANDMARKS = {EncounterOpened, EncounterClosed, ExchangeBegan}


class Place(Struct, frozen=True):
    encounter: ActionId | None = None
    name: str | None = None
    exchange: int | None = None  # None once the encounter has closed


class Places:
    def __init__(self, table: Table) -> None:
        self._starts: list[tuple[int, ...]] = []
        self._places = [Place()]
        steps = reversed(list(story.backwards(table.moment.step)))
        for action, event in ((step.action, event) for step in steps for event in step.action.events):
            if type(event) not in _LANDMARKS:
                continue
            last = self._places[-1]
            if isinstance(event, EncounterOpened):
                place = Place(event.encounter, event.name, 1)
            else:
                place = Place(
                    last.encounter, last.name, (last.exchange or 0) + 1 if type(event) is ExchangeBegan else None
                )
            self._starts.append(ids.place(action.id))
            self._places.append(place)

    def __getitem__(self, action: ActionId) -> Place:
        return self._places[bisect_right(self._starts, ids.place(action))]
