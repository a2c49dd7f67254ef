"""The story cut where each encounter opens, so that a long campaign can be read a piece at a time."""

from itertools import takewhile, zip_longest

from msgspec import Struct

from events.ids import ActionId
from projections.history import story
from projections.history.campaign_view import CampaignView
from projections.history.story import Step
from projections.state import EncounterSummary


class EncounterSpan(Struct, frozen=True, eq=False):
    """An encounter and all that follows it, up to the next. The first span is what came before any."""

    view: CampaignView
    encounter: EncounterSummary | None
    opening: Step | None
    following: Step | None  # the next opening. Any change to the story before it makes it a new object

    @property
    def last(self) -> Step | None:
        return self.following.previous if self.following else self.view.moment.step

    def steps(self) -> list[Step]:
        before = self.opening and self.opening.previous
        return list(takewhile(lambda step: step is not before, story.backwards(self.last)))[::-1]

    def lines(self) -> list[ActionId]:
        """Return the ids of its lines, with those that were taken back."""
        first, end = (step.action.id if step else None for step in (self.opening, self.following))
        return self.view.history.lines(first, end)


class _LastFound:
    openings: tuple[Step, ...] = ()


def _openings(view: CampaignView) -> tuple[Step, ...]:
    """Return each encounter's first step. The walk back ends at one that is still as it was when last asked."""
    last = view.history.remembered(_LastFound, _LastFound)
    known, encounters, found = last.openings, view.state.encounters, list[Step]()
    steps = story.backwards(view.moment.step)
    for index in reversed(range(len(encounters))):
        opening = next(step for step in steps if step.action.id == encounters[index].id)
        if index < len(known) and known[index] is opening:
            break
        found.append(opening)
    last.openings = openings = (*known[: len(encounters) - len(found)], *reversed(found))
    return openings


def encounter_spans(view: CampaignView) -> list[EncounterSpan]:
    view.history.check_whole()
    openings = _openings(view)
    parts = zip_longest((None, *view.state.encounters), (None, *openings), openings)
    return [EncounterSpan(view, *each) for each in parts]
