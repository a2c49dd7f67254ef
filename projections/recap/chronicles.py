"""A stretch of the story, worked out and put into words. Recaps of any span are put together from these."""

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
from projections.recap import gist, opening, prose, tally
from projections.recap.account import Account
from projections.recap.gist import Item
from projections.recap.highlights import highlights
from projections.recap.model import Episode, ListedRoll, Progress, Reserve, Tally
from projections.recap.outcome import outcome_of
from projections.recap.voice import SIDES
from projections.state import EncounterSummary, Fighter, State


class Chronicle(Struct, frozen=True, eq=False):
    episode: Episode
    result: str  # the opening, without the cost
    items: list[Item]
    tallies: dict[tally.Who, Tally]
    blows: tally.Blows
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


def chronicles(lens: Lens, span: EncounterSpan) -> list[Chronicle]:
    return [_chronicle(Account(lens, *each)) for each in _stretches(span)]


def _stretches(span: EncounterSpan) -> Iterator[tuple[EncounterSummary | None, int, list[Step]]]:
    """A volume is cut again wherever a game session begins outside its encounter."""
    session, fighting = span.encounter.session if span.encounter else 1, False
    stretch: tuple[EncounterSummary | None, int, list[Step]] = (span.encounter, session, [])
    for step in span.steps():
        command = step.action.command
        session += isinstance(command, NewSession)
        if isinstance(command, NewSession) and not fighting:
            if stretch[2]:
                yield stretch
            stretch = (None, session, [])
        fighting = isinstance(command, Open) or (fighting and not isinstance(command, Close))
        stretch[2].append(step)
    if stretch[2]:
        yield stretch


def _chronicle(account: Account) -> Chronicle:
    chapter, outcome, name = account.chapter, outcome_of(account), account.lens.name
    result = opening.result(account, outcome) if chapter else ""
    tracks = [Progress(name(key), account.sides[key], rows) for key, rows in account.standings.items()]
    steps = groupby(account.reserves.samples, lambda each: each.left)
    episode = Episode(
        chapter.id if chapter else None,
        chapter.name if chapter else f"As game session {account.session} began",
        account.session,
        account.open,
        f"{result} {opening.cost(account)}".strip() if chapter else "",
        prose.sections(account),
        highlights(account, outcome),
        [Reserve(first.action, first.exchange, left["players"], left["opposition"]) for left, (first, *_) in steps],
        sorted(tracks, key=lambda each: each.side != "players"),
        outcome.winner,
        account.judged.summary if account.judged else "",
    )
    dealt: Counter[FighterId] = Counter()
    for bout in account.bouts:
        if bout.by and (bout.by_side, bout.target_side) == tuple(SIDES):
            dealt[bout.by] += bout.damage or 0
    known = {*account.sides, *account.end.fighters, *(each.id for each, _ in account.vanished)}
    return Chronicle(
        episode,
        result,
        gist.items(account, episode.moments),
        tally.tallies(account),
        tally.blows(account),
        account.rolls,
        [part.fighter for part in account.cast.listed("players")],
        frozenset(account.cast.parts),
        dealt,
        sum(bout.damage or 0 for bout in account.bouts if bout.target_side == "players"),
        {key: name(key) for key in known},
        account.begin,
        account.end,
        account.vanished,
        account.joined,
    )
