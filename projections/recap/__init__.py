"""Recaps of an encounter, a game session or the campaign: the corrected story, as one lens sees it.

The story is cut into segments: an encounter with its aftermath, or the play before a game session's first encounter.
`facts` gathers each segment's facts, `segment_recaps` words them, and this module combines the results.
"""

from events.errors import Missing
from projections.history import encounters
from projections.lens.projection_cache import ProjectionCache
from projections.lens.visibility import Lens
from projections.recap import fighter_totals, overview
from projections.recap.model import Length, Recap, Scope
from projections.recap.segment_recaps import SegmentRecap, recap_segments
from projections.recap.short_recap import shortened

__all__ = ["Length", "Recap", "Scope", "of_campaign", "of_encounter", "of_session"]


def of_encounter(lens: Lens, encounter: str | None = None, length: Length = "full") -> Recap:
    """Return the recap of an encounter, by default the latest."""
    state, cache = lens.view.state, ProjectionCache(lens)
    if encounter is None and not state.encounters:
        return _recap(lens, "encounter", "No encounter yet", cache.read(0, recap_segments), length)
    found = encounters.find(lens.view, encounter)
    return _recap(
        lens, "encounter", found.name, cache.read(state.encounters_begun(found.id), recap_segments)[:1], length
    )


def of_session(lens: Lens, session: int | None = None, length: Length = "full") -> Recap:
    """Return the recap of a game session, by default that of the latest encounter.

    An encounter belongs to the game session in which it opened.
    """
    state, cache = lens.view.state, ProjectionCache(lens)
    if session is None:
        session = state.encounters[-1].session if state.encounters else state.clock.session
    if not 1 <= session <= state.clock.session:
        raise Missing(f"There is no such game session: this campaign is in session {state.clock.session}.")
    begins = [1, *(each.session for each in state.encounters), state.clock.session]
    numbers = (number for number in range(len(cache.spans)) if begins[number] <= session <= begins[number + 1])
    segments = [
        each for number in numbers for each in cache.read(number, recap_segments) if each.episode.session == session
    ]
    return _recap(lens, "session", f"Game session {session}", segments, length)


def of_campaign(lens: Lens, name: str, length: Length = "full") -> Recap:
    segments = [each for span in ProjectionCache(lens).read_all(recap_segments) for each in span]
    return _recap(lens, "campaign", name, segments, length)


def _recap(lens: Lens, scope: Scope, title: str, segments: list[SegmentRecap], length: Length) -> Recap:
    episodes = [each.episode for each in segments if each.episode.id or each.episode.sections]
    fighters = fighter_totals.added_up(
        (each.episode.name if each.episode.id else "", each.tallies) for each in segments
    )
    single = scope == "encounter" and episodes and episodes[0].id
    full = Recap(
        scope,
        title,
        lens.seat.gm,
        episodes[0].opening if single else overview.opening(segments),
        episodes,
        fighters,
        fighter_totals.hurt((each.damage for each in segments), fighters),
        overview.next_time(segments, with_changes=scope == "session"),
        [roll for each in segments for roll in each.rolls],
        overview.ongoing(segments),
    )
    return shortened(full, segments) if length == "short" else full
