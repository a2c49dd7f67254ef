"""The encounter and exchange that a line of the story falls in, whether or not it still stands."""

from bisect import bisect_right

from msgspec import Struct
from msgspec.structs import replace

from events import ids
from events.ids import ActionId
from events.story.encounter import EncounterClosed
from events.story.turns import ExchangeBegan
from projections.history.campaign_view import CampaignView
from projections.history.encounter_spans import EncounterSpan, encounter_spans

_LANDMARKS = {EncounterClosed, ExchangeBegan}


class Place(Struct, frozen=True):
    encounter: ActionId | None = None
    name: str | None = None
    exchange: int | None = None  # None once the encounter has closed


class Places:
    """Each volume is walked when it is first asked about."""

    def __init__(self, view: CampaignView) -> None:
        self._state, self._spans = view.state, encounter_spans(view)
        self._walked: dict[int, tuple[list[tuple[int, ...]], list[Place]]] = {}

    def __getitem__(self, action: ActionId) -> Place:
        number = self._state.encounters_begun(action)
        if number not in self._walked:
            self._walked[number] = _landmarks(self._spans[number])
        starts, places = self._walked[number]
        return places[bisect_right(starts, ids.place(action))]


def _landmarks(span: EncounterSpan) -> tuple[list[tuple[int, ...]], list[Place]]:
    if span.encounter is None:
        return [], [Place()]
    starts, places = [], [Place(span.encounter.id, span.encounter.name, 1)]
    for action, event in ((step.action, event) for step in span.steps() for event in step.action.events):
        if type(event) in _LANDMARKS:
            starts.append(ids.place(action.id))
            places.append(replace(places[0], exchange=len(places) + 1 if type(event) is ExchangeBegan else None))
    return starts, places
