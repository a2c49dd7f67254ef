"""Cut the story into segments: an encounter with its aftermath, or the play before a game session's first one."""

from collections.abc import Iterator

from msgspec import Struct

from events import ids
from events.commands.campaign import NewSession
from events.commands.encounter import Close, Open
from events.ids import ActionId
from projections.history.encounter_spans import EncounterSpan
from projections.history.story import Step
from projections.state import EncounterSummary


class Segment(Struct, frozen=True, eq=False):
    encounter: EncounterSummary | None
    session: int  # in which it begins
    steps: list[Step]
    following: Step | None

    @property
    def first(self) -> ActionId:
        return self.steps[0].action.id

    @property
    def resumed(self) -> bool:
        """Whether it takes up an encounter that an earlier game session left open."""
        return self.encounter is not None and self.encounter.id != self.first

    @property
    def crosses_sessions(self) -> bool:
        return any(isinstance(step.action.command, NewSession) for step in self.steps[1:])

    def covers(self, action: ActionId) -> bool:
        """Return whether an action's place is in this segment, whether or not it still stands."""
        place = ids.place(action)
        return ids.place(self.first) <= place and not (self.following and ids.place(self.following.action.id) <= place)


def segments_of(span: EncounterSpan, by_session: bool = False) -> Iterator[Segment]:
    """Cut a span wherever a game session begins: outside its encounter or, `by_session`, also within it."""
    encounter, session = span.encounter, span.encounter.session if span.encounter else 1
    began, steps, fighting = session, list[Step](), False
    for step in span.steps():
        command = step.action.command
        if isinstance(command, NewSession):
            session += 1
            if by_session or not fighting:
                if steps:
                    yield Segment(encounter, began, steps, step)
                encounter, began, steps = span.encounter if fighting else None, session, []
        fighting = isinstance(command, Open) or (fighting and not isinstance(command, Close))
        steps.append(step)
    if steps:
        yield Segment(encounter, began, steps, span.following)
