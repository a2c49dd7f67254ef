"""Recaps of an encounter, a game session and the campaign: the story as it stands, as one lens sees it."""

from collections.abc import Iterator

from events.commands.campaign import NewSession
from events.commands.encounter import Close, Open
from events.errors import Missing
from projections.history import chapters, story
from projections.history.story import Step
from projections.history.table import Table
from projections.lens.visibility import Lens
from projections.recap import opening, prose, tally
from projections.recap.account import Account
from projections.recap.highlights import highlights
from projections.recap.model import Episode, Progress, Recap, Reserve, Scope
from projections.state import Chapter

__all__ = ["Recap", "Scope", "of_campaign", "of_encounter", "of_session"]

Stretch = tuple[Chapter | None, int, list[Step]]


def of_encounter(lens: Lens, encounter: str | None = None) -> Recap:
    """The latest, unless one is named."""
    if encounter is None and not lens.table.state.chapters:
        return _recap(lens, "encounter", "No encounter yet", list(_stretches(lens.table, _whole(lens.table))))
    chapter = chapters.find(lens.table, encounter)
    _, _, steps = next(_stretches(lens.table, chapters.steps(lens.table, chapter)))
    return _recap(lens, "encounter", chapter.name, [(chapter, chapter.session, steps)])


def of_session(lens: Lens, session: int | None = None) -> Recap:
    """By default that of the latest encounter. An encounter belongs to the game session in which it opened."""
    state = lens.table.state
    if session is None:
        session = state.chapters[-1].session if state.chapters else state.clock.session
    if not 1 <= session <= state.clock.session:
        raise Missing(f"There is no such game session: this campaign is in session {state.clock.session}.")
    stretches = [each for each in _stretches(lens.table, _whole(lens.table)) if each[1] == session]
    return _recap(lens, "session", f"Game session {session}", stretches)


def of_campaign(lens: Lens, name: str) -> Recap:
    return _recap(lens, "campaign", name, list(_stretches(lens.table, _whole(lens.table))))


def _whole(table: Table) -> list[Step]:
    return list(story.backwards(table.moment.step))[::-1]


def _stretches(table: Table, steps: list[Step]) -> Iterator[Stretch]:
    """Cuts the story where an encounter opens, and where a game session begins outside one."""
    opened = {chapter.id: chapter for chapter in table.state.chapters}
    session, fighting = 1, False
    stretch: Stretch = (None, session, [])
    for step in steps:
        command = step.action.command
        session += isinstance(command, NewSession) or (isinstance(command, Open) and command.new_session)
        if isinstance(command, Open) or (isinstance(command, NewSession) and not fighting):
            if stretch[2]:
                yield stretch
            stretch = (opened.get(step.action.id), session, [])
        fighting = isinstance(command, Open) or (fighting and not isinstance(command, Close))
        stretch[2].append(step)
    if stretch[2]:
        yield stretch


def _episode(account: Account) -> Episode:
    chapter = account.chapter
    tracks = [Progress(account.lens.name(key), account.cast[key].side, rows) for key, rows in account.standings.items()]
    return Episode(
        chapter.id if chapter else None,
        chapter.name if chapter else f"As game session {account.session} began",
        account.session,
        account.open,
        opening.of_encounter(account, tally.tallies([account])) if chapter else "",
        prose.sections(account),
        highlights(account),
        [
            Reserve(each.action, each.exchange, each.left["players"], each.left["opposition"])
            for each in account.samples
        ],
        sorted(tracks, key=lambda each: each.side != "players"),
    )


def _recap(lens: Lens, scope: Scope, title: str, stretches: list[Stretch]) -> Recap:
    accounts = [Account(lens, *stretch) for stretch in stretches]
    episodes = [each for each in map(_episode, accounts) if each.id or each.sections]
    tallies = tally.tallies(accounts)
    single = scope == "encounter" and episodes and episodes[0].id
    return Recap(
        scope,
        title,
        lens.seat.gm,
        episodes[0].opening if single else opening.of_span(accounts, tallies),
        episodes,
        tallies,
        tally.hurt(accounts),
        opening.next_time(accounts),
        [roll for account in accounts for roll in account.rolls],
    )
