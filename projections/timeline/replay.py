"""The frames of an encounter's replay, in either of its two views."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import islice
from typing import Literal

from msgspec import Struct

from events import ids
from events.story.turns import ExchangeBegan
from projections.history import encounters, story
from projections.history.ledger import PUBLIC
from projections.history.moment import Moment
from projections.history.story import Step
from projections.lens.visibility import Lens
from projections.state import EncounterSummary, State
from projections.timeline import timeline
from projections.timeline.timeline import Line

Telling = Literal["stands", "happened"]
LINES_PER_FRAME = 8


class Frame(Struct, frozen=True):
    index: int
    at: str  # names this frame in a link: an action's id, or a seq
    caption: str
    state: State
    before: State
    lines: list[Line]


class Replay:
    """An encounter as a sequence of frames, for one seat.

    In the mode `stands`, a frame is an action of the story as it stands. In `happened`, it is a request, so undo and
    corrections have frames too.
    """

    def __init__(self, lens: Lens, chapter: EncounterSummary, telling: Telling) -> None:
        self.lens, self.chapter, self.telling = lens, chapter, telling
        view = lens.view
        stops: Sequence[Step | Moment] = (
            encounters.steps(view, chapter) if telling == "stands" else encounters.moments(view, chapter)
        )
        self.stops = stops if lens.seat.gm else [stop for stop in stops if self._is_visible(stop)] or stops[:1]

    def _is_visible(self, stop: Step | Moment) -> bool:
        if isinstance(stop, Step):
            return self.lens.action(stop.action) is not None
        return any(map(self.lens.sees_line, stop.changed))

    def index_of(self, at: str) -> int:
        """Return the index of the last frame at or before the action or seq that a link names."""
        named = at if at.startswith("a") else f"a{at}"
        if not ids.is_action(named):
            return 0
        wanted = ids.place(named)
        if self.telling == "happened":
            wanted = (self.lens.view.history.holding(min(wanted[0], self.lens.view.moment.seq)).seq,)
        return max(0, bisect_right(self.stops, wanted, key=_place) - 1)

    def exchanges(self) -> dict[int, int]:
        """Return the index of the frame at which each exchange begins, by the exchange's number."""
        starts = {1: 0}
        for index, stop in enumerate(self.stops):
            actions = (stop.action,) if isinstance(stop, Step) else stop.actions
            if any(isinstance(event, ExchangeBegan) for action in actions for event in action.events):
                encounter = story.state_after(stop if isinstance(stop, Step) else stop.step).encounter
                starts.setdefault(encounter.exchange if encounter else 1, index)
        return starts

    def frame(self, index: int) -> Frame:
        index = max(0, min(index, len(self.stops) - 1))
        stop, lens = self.stops[index], self.lens
        public = Lens(lens.view, PUBLIC) if lens.seat.gm else None
        if isinstance(stop, Step):
            before = story.state_after(stop.previous)
            after = lens.at(stop.action.id).state(story.state_after(stop, (stop.previous, before)))
            before = lens.at((stop.previous or stop).action.id).state(before)
            at, caption = str(stop.action.id), timeline.action_text(lens, stop.action)
            steps = islice(story.backwards(stop), 4 * LINES_PER_FRAME)
            earlier = (timeline.line(lens, step.action.id, public=public) for step in steps)
            lines = list(islice(filter(None, earlier), LINES_PER_FRAME))
        else:
            before, after = map(self._state_seen_at, (lens.view.history.before(stop), stop))
            at, caption = str(stop.seq), timeline.describe_request(lens, stop)
            lines = list(islice(timeline.newest_first(lens, seq=stop.seq, public=public), LINES_PER_FRAME))
        # A frame that was played over may belong to an encounter which no longer stands.
        first = min(ids.place(each.id) for each in (self.chapter, *after.encounters[-1:]))
        lines = [each for each in lines if ids.place(each.id) >= first]
        return Frame(index, at, caption, after, before, lines)

    def is_current(self, frame: Frame) -> bool:
        """Return whether the story is now as it was at this frame."""
        stop = self.stops[frame.index]
        return story.same(stop if isinstance(stop, Step) else stop.step, self.lens.view.moment.step)

    def _state_seen_at(self, moment: Moment) -> State:
        return self.lens.at(ids.action_at(moment.seq)).as_seen_then(story.state_after(moment.step))


def _place(stop: Step | Moment) -> tuple[int, ...]:
    return ids.place(stop.action.id) if isinstance(stop, Step) else (stop.seq,)
