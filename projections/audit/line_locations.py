"""Finding the encounter and exchange that a line of the story falls in, whether or not it still stands."""

from bisect import bisect_right

from msgspec import Struct
from msgspec.structs import replace

from events import ids
from events.base import StoryEvent
from events.ids import ActionId
from events.story.encounter import ConflictBegan, ConflictEnded, EncounterClosed
from events.story.turns import ExchangeBegan
from projections.history.campaign_view import CampaignView
from projections.history.encounter_spans import EncounterSpan, encounter_spans

_BOUNDARY_EVENTS = {EncounterClosed, ExchangeBegan, ConflictBegan, ConflictEnded}


class Place(Struct, frozen=True):
    encounter: ActionId | None = None
    name: str | None = None
    exchange: int | None = None  # None once the encounter has closed
    scene: bool = False  # there is no conflict, so the exchange is not shown


class PlaceFinder:
    """Maps an action's id to its `Place`. Each encounter span is read when it is first asked about."""

    def __init__(self, view: CampaignView) -> None:
        self._state, self._spans = view.state, encounter_spans(view)
        self._boundaries_by_span: dict[int, tuple[list[tuple[int, ...]], list[Place]]] = {}

    def __getitem__(self, action: ActionId) -> Place:
        number = self._state.encounters_begun(action)
        if number not in self._boundaries_by_span:
            self._boundaries_by_span[number] = _boundaries(self._spans[number])
        starts, places = self._boundaries_by_span[number]
        return places[bisect_right(starts, ids.place(action))]


def _boundaries(span: EncounterSpan) -> tuple[list[tuple[int, ...]], list[Place]]:
    """Return the positions at which the span's `Place` changes, and the places before, between and after them."""
    if span.encounter is None:
        return [], [Place()]
    starts, places = [], [Place(span.encounter.id, span.encounter.name, 1, span.encounter.scene)]
    for action, event in ((step.action, event) for step in span.steps() for event in step.action.events):
        if type(event) in _BOUNDARY_EVENTS:
            starts.append(ids.place(action.id))
            places.append(_after(places[-1], event))
    return starts, places


def _after(place: Place, event: StoryEvent) -> Place:
    if isinstance(event, ExchangeBegan):
        return replace(place, exchange=(place.exchange or 0) + 1)
    if isinstance(event, EncounterClosed):
        return replace(place, exchange=None, scene=False)
    return replace(place, scene=isinstance(event, ConflictEnded))
