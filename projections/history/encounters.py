"""Finding an encounter's part of the story, and walking it."""

from collections.abc import Iterator

from events import ids
from events.errors import Missing
from events.ids import ActionId
from projections.fold import fold
from projections.history import story
from projections.history.campaign_view import CampaignView
from projections.history.encounter_spans import encounter_spans
from projections.history.history import Moment
from projections.history.story import Step
from projections.state import EncounterSummary, State


def find(view: CampaignView, encounter: str | None = None) -> EncounterSummary:
    """The latest, unless one is named."""
    found = [chapter for chapter in view.state.encounters if encounter in (None, chapter.id)]
    if not found:
        raise Missing("There is no such encounter." if encounter else "This campaign has had no encounter yet.")
    return found[-1]


def steps(view: CampaignView, chapter: EncounterSummary) -> list[Step]:
    """As it stands: from the encounter's opening up to the next one's, so with whatever followed its close."""
    return encounter_spans(view)[view.state.encounters_begun(chapter.id)].steps()


def first_undone(view: CampaignView) -> EncounterSummary | None:
    """Return the first encounter that was ever opened, if none stands now."""
    opens = [each for each in view.history.index.opens[:1] if each.seq <= view.moment.seq]
    if view.state.encounters or not opens:
        return None
    return view.at(view.history.holding(opens[0].seq).seq).state.encounters[0]


def moments(view: CampaignView, chapter: EncounterSummary) -> list[Moment]:
    """As it happened: every request in that time that changed the story, mistakes and corrections included.

    The first encounter also has those of any that were opened before it and undone, so each can be returned to.
    """
    history, known = view.history, view.state.encounters
    number = view.state.encounters_begun(chapter.id)
    following = known[number] if number < len(known) else None
    first = history.holding(ids.place(chapter.id if number > 1 else history.index.opens[0].id)[0]).seq
    end = history.holding(ids.place(following.id)[0]).seq - 1 if following else view.moment.seq
    return [moment for moment in history.between(first, max(first, end)) if moment.changed]


def walk(path: list[Step]) -> Iterator[tuple[Step, State, State]]:
    """Each of these consecutive steps, with the state before and after it."""
    state = story.state_after(path[0].previous) if path else State()
    for step in path:
        after = fold(state, step.action.events)
        yield step, state, after
        state = after


def closing_of(view: CampaignView, encounter: ActionId) -> ActionId | None:
    closes = (each.id for each in view.that_stand(view.history.index.closes))
    return next((each for each in closes if ids.place(each) > ids.place(encounter)), None)
