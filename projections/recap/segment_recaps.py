"""Cut the story into segments and recap each one. Recaps of every scope are put together from these."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from events.commands.campaign import NewSession
from events.commands.encounter import Close, Open
from events.ids import FighterId
from projections.history.encounter_spans import EncounterSpan
from projections.history.story import Step
from projections.lens.visibility import Lens
from projections.recap import exchange_sections, fighter_totals, opening_paragraph, short_recap_items
from projections.recap.facts import Facts
from projections.recap.highlights import highlights
from projections.recap.model import Episode, ListedRoll, Progress, Reserve, Tally
from projections.recap.outcome import outcome_of
from projections.recap.short_recap_items import ShortRecapItem
from projections.recap.wording import SIDES
from projections.state import EncounterSummary, Fighter, State


class SegmentRecap(Struct, frozen=True, eq=False):
    """One segment in words, with the totals and states that are needed to combine it with others."""

    episode: Episode
    result: str  # the opening, without the cost
    items: list[ShortRecapItem]
    tallies: dict[fighter_totals.FighterOnSide, Tally]
    damage: fighter_totals.DamageByPair
    rolls: list[ListedRoll]
    party: list[FighterId]
    met: frozenset[FighterId]
    dealt: Counter[FighterId]  # by each of the party, to foes
    taken: int  # by the party
    names: dict[FighterId, str]
    # As the lens shows them.
    begin: State
    end: State
    vanished: list[tuple[Fighter, State]]
    joined: dict[FighterId, State]


def recap_segments(lens: Lens, span: EncounterSpan) -> list[SegmentRecap]:
    return [_segment_recap(Facts(lens, *each)) for each in _segments(span)]


def _segments(span: EncounterSpan) -> Iterator[tuple[EncounterSummary | None, int, list[Step]]]:
    """Cut an encounter's span into segments, wherever a game session begins outside the encounter."""
    session, fighting = span.encounter.session if span.encounter else 1, False
    segment: tuple[EncounterSummary | None, int, list[Step]] = (span.encounter, session, [])
    for step in span.steps():
        command = step.action.command
        if isinstance(command, NewSession):
            session += 1
        if isinstance(command, NewSession) and not fighting:
            if segment[2]:
                yield segment
            segment = (None, session, [])
        fighting = isinstance(command, Open) or (fighting and not isinstance(command, Close))
        segment[2].append(step)
    if segment[2]:
        yield segment


def _segment_recap(facts: Facts) -> SegmentRecap:
    encounter, outcome, name = facts.encounter, outcome_of(facts), facts.lens.name
    result = opening_paragraph.result(facts, outcome) if encounter else ""
    tracks = [Progress(name(key), facts.sides[key], rows) for key, rows in facts.standings.items()]
    steps = groupby(facts.capacity.samples, lambda each: each.left)
    episode = Episode(
        encounter.id if encounter else None,
        encounter.name if encounter else f"As game session {facts.session} began",
        facts.session,
        facts.open,
        f"{result} {opening_paragraph.cost(facts)}".strip() if encounter else "",
        exchange_sections.sections(facts),
        highlights(facts, outcome),
        [Reserve(first.action, first.exchange, left["players"], left["opposition"]) for left, (first, *_) in steps],
        sorted(tracks, key=lambda each: each.side != "players"),
        outcome.winner,
        facts.judged.summary if facts.judged else "",
    )
    dealt: Counter[FighterId] = Counter()
    for roll in facts.roll_summaries:
        if roll.by and (roll.by_side, roll.target_side) == tuple(SIDES):
            dealt[roll.by] += roll.damage or 0
    known = {*facts.sides, *facts.end.fighters, *(each.id for each, _ in facts.vanished)}
    return SegmentRecap(
        episode,
        result,
        short_recap_items.items(facts, episode.moments),
        fighter_totals.tallies(facts),
        fighter_totals.damage_by_pair(facts),
        facts.rolls,
        [part.fighter for part in facts.participants.listed("players")],
        frozenset(facts.participants.by_id),
        dealt,
        sum(roll.damage or 0 for roll in facts.roll_summaries if roll.target_side == "players"),
        {key: name(key) for key in known},
        facts.begin,
        facts.end,
        facts.vanished,
        facts.joined,
    )
