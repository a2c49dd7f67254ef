"""Recap each segment of the story. Recaps of every scope are put together from these."""

from collections import Counter
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from events.ids import FighterId
from events.story.campaign import SessionBegan
from events.values import Winner
from projections.fighter import Fighter
from projections.history.encounter_spans import EncounterSpan
from projections.lens.visibility import Lens
from projections.recap import fighter_totals
from projections.recap.facts import Facts, facts_of
from projections.recap.model import Episode, ListedRoll, Progress, Reserve, Section, Tally
from projections.recap.outcome import Outcome, outcome_of
from projections.recap.segment_text import SegmentText, segment_text
from projections.recap.sentences import Marks, paragraph, passages
from projections.recap.wording import SIDES
from projections.state import State
from rules.editions import EDITIONS, LATEST, Edition


class SegmentRecap(Struct, frozen=True, eq=False):
    """One segment in words, with the totals and states that are needed to combine it with others."""

    episode: Episode
    text: SegmentText
    crosses_sessions: bool
    broken_off: bool
    refresh: Edition | None  # the rules of the game session that begins next, unless an encounter comes first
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


def recap_segments(lens: Lens, span: EncounterSpan, marks: Marks) -> list[SegmentRecap]:
    """Return a span's segments, with its encounter whole."""
    return [_segment_recap(facts, outcome_of(facts), marks) for facts in facts_of(lens, span)]


def recap_evenings(lens: Lens, span: EncounterSpan, marks: Marks, winner: Winner | None) -> list[SegmentRecap]:
    """Return a span's segments, with its encounter cut wherever a game session begins.

    `winner` is that of the whole, since one evening's facts may not show that someone unseen took part.
    """
    return [
        _segment_recap(
            facts, replace(outcome_of(facts), winner=winner if facts.encounter and not facts.open else None), marks
        )
        for facts in facts_of(lens, span, by_session=True)
    ]


def _sections(facts: Facts, text: SegmentText) -> list[Section]:
    told = (each for each in text.story if each.in_full and not each.cut)
    return [
        Section(facts.parts[part].title, list(passages((each, each.said) for each in run)))
        for part, run in groupby(told, lambda each: each.part)
    ]


def _next_refresh(facts: Facts) -> Edition | None:
    following = facts.segment.following
    if following is None:
        return LATEST
    begins = any(isinstance(event, SessionBegan) for event in following.action.events)
    return EDITIONS[following.action.rules] if begins else None


def _segment_recap(facts: Facts, outcome: Outcome, marks: Marks) -> SegmentRecap:
    encounter, name, session = facts.encounter, facts.lens.name, facts.segment.session
    text = segment_text(facts, outcome, marks)
    tracks = [Progress(name(key), facts.sides[key], rows) for key, rows in facts.standings.items()]
    steps = groupby(() if facts.is_scene else facts.capacity.samples, lambda each: each.left)
    episode = Episode(
        encounter.id if encounter else None,
        encounter.name if encounter else f"As game session {session} began",
        session,
        facts.open,
        paragraph(text.opening),
        _sections(facts, text),
        [replace(each.moment, text=each.said) for each in text.moments if each.moment and not each.cut],
        [Reserve(first.action, first.exchange, left["players"], left["opposition"]) for left, (first, *_) in steps],
        sorted(tracks, key=lambda each: each.side != "players"),
        outcome.winner,
        facts.judged.summary if facts.judged else "",
        facts.is_scene,
        facts.segment.resumed,
        facts.end.clock.session,
    )
    dealt: Counter[FighterId] = Counter()
    for roll in facts.roll_summaries:
        if roll.by and (roll.by_side, roll.target_side) == tuple(SIDES):
            dealt[roll.by] += roll.damage or 0
    known = {*facts.sides, *facts.end.fighters, *(each.id for each, _ in facts.vanished)}
    return SegmentRecap(
        episode,
        text,
        facts.segment.crosses_sessions,
        facts.broken_off,
        _next_refresh(facts),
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
