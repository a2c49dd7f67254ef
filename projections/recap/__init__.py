"""Recaps of an encounter, a game session and the campaign: the story as it stands, as one lens sees it.

`account` and what it calls gather the facts, `chronicles` words them once for each stretch, and this adds those up.
"""

from events.errors import Missing
from projections.history import encounters
from projections.lens.projection_cache import ProjectionCache
from projections.lens.visibility import Lens
from projections.recap import spans, tally
from projections.recap.chronicles import Chronicle, chronicles
from projections.recap.model import Length, Recap, Scope
from projections.recap.short import shortened

__all__ = ["Length", "Recap", "Scope", "of_campaign", "of_encounter", "of_session"]


def of_encounter(lens: Lens, encounter: str | None = None, length: Length = "full") -> Recap:
    """The latest, unless one is named."""
    state, cache = lens.view.state, ProjectionCache(lens)
    if encounter is None and not state.encounters:
        return _recap(lens, "encounter", "No encounter yet", cache.read(0, chronicles), length)
    chapter = encounters.find(lens.view, encounter)
    return _recap(
        lens, "encounter", chapter.name, cache.read(state.encounters_begun(chapter.id), chronicles)[:1], length
    )


def of_session(lens: Lens, session: int | None = None, length: Length = "full") -> Recap:
    """By default that of the latest encounter. An encounter belongs to the game session in which it opened."""
    state, cache = lens.view.state, ProjectionCache(lens)
    if session is None:
        session = state.encounters[-1].session if state.encounters else state.clock.session
    if not 1 <= session <= state.clock.session:
        raise Missing(f"There is no such game session: this campaign is in session {state.clock.session}.")
    begins = [1, *(each.session for each in state.encounters), state.clock.session]
    numbers = (number for number in range(len(cache.spans)) if begins[number] <= session <= begins[number + 1])
    told = [each for number in numbers for each in cache.read(number, chronicles) if each.episode.session == session]
    return _recap(lens, "session", f"Game session {session}", told, length)


def of_campaign(lens: Lens, name: str, length: Length = "full") -> Recap:
    return _recap(
        lens, "campaign", name, [each for span in ProjectionCache(lens).read_all(chronicles) for each in span], length
    )


def _recap(lens: Lens, scope: Scope, title: str, told: list[Chronicle], length: Length) -> Recap:
    episodes = [each.episode for each in told if each.episode.id or each.episode.sections]
    fighters = tally.added_up((each.episode.name if each.episode.id else "", each.tallies) for each in told)
    single = scope == "encounter" and episodes and episodes[0].id
    full = Recap(
        scope,
        title,
        lens.seat.gm,
        episodes[0].opening if single else spans.opening(told),
        episodes,
        fighters,
        tally.hurt((each.blows for each in told), fighters),
        spans.next_time(told, with_changes=scope == "session"),
        [roll for each in told for roll in each.rolls],
        spans.ongoing(told),
    )
    return shortened(full, told) if length == "short" else full
