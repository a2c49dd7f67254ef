"""What is secret, by id: now, and at each earlier line of the story."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import reduce
from itertools import pairwise

from msgspec import Struct

from events import ids
from events.ids import ActionId, FighterId
from events.story.aspects import AspectCreated
from events.story.contests import ContestStarted
from events.story.countdowns import CountdownAdded
from events.story.notes import Narrated
from events.story.roster import FighterJoined
from events.story.tasks import TaskBegun
from projections.history.campaign_view import CampaignView
from projections.history.index import Entry
from projections.history.ledger import Seat
from projections.history.story import Action
from projections.state import Aspect

Position = tuple[int, ...]  # in the story, as `ids.place` gives it


class Withheld(Struct, frozen=True):
    """All that is kept from a seat at one point."""

    secrets: frozenset[str] = frozenset()
    # Fighters who are in sight, but were hidden at this point, and who changed before they were revealed.
    renamed: frozenset[FighterId] = frozenset()
    rewritten: frozenset[FighterId] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.secrets or self.renamed)

    def __or__(self, other: "Withheld") -> "Withheld":
        return Withheld(self.secrets | other.secrets, self.renamed | other.renamed, self.rewritten | other.rewritten)


def with_parts(view: CampaignView, seat: Seat, subjects: Iterable[str]) -> frozenset[str]:
    """Return these secrets with all that they cover, less the seat's own fighters.

    A fighter's secrecy covers their sheet, and each of those covers the aspects on it.
    """
    secrets, aspects = set(subjects).difference(seat.fighters, map(ids.sheet, seat.fighters)), view.state.aspects
    secrets |= {ids.sheet(each) for each in secrets if ids.is_fighter(each)}
    index = view.history.index
    for owner in index.owners_of_aspects(secrets):
        secrets.update(each for each in index.aspects_on(owner) if _covers(owner, aspects.get(each)))
    return frozenset(secrets)


def _covers(owner: str, aspect: Aspect | None) -> bool:
    """An aspect that has gone is None. One that was revealed apart from its sheet is covered only by its fighter."""
    return aspect is None or (
        aspect.fighter == ids.owner(owner) and (ids.is_fighter(owner) or not aspect.revealed_separately)
    )


def things_made(action: Action) -> list[str]:
    """Return the ids of what this action brought into the story and could be hidden."""
    made: list[str] = []
    for event in action.events:
        match event:
            case FighterJoined():
                made.append(event.fighter)
            case AspectCreated() | TaskBegun(new=True) if event.aspect and ids.maker(event.aspect) == action.id:
                made.append(event.aspect)  # a held roll names its aspect before a later action creates it
            case Narrated():
                made.append(event.note)
            case CountdownAdded():
                made.append(event.countdown)
            case ContestStarted():
                made.append(event.contest)
    return list(dict.fromkeys(made))


def hidden_now(view: CampaignView) -> frozenset[str]:
    """Return what is hidden, with what was taken back before anyone saw it, or was hidden once it was taken back."""
    hidden, history = view.state.hidden, view.history
    ever = [*history.index.ever_hidden(), *view.moment.ledger.hidden_undone]
    return hidden.union(each for each in ever if each not in hidden and not history.is_made(each, view.moment.seq))


def no_longer_hidden(view: CampaignView) -> frozenset[str]:
    """Return what undo or a correction left in the open, with no reveal."""
    index = view.history.index

    def revealed(subject: str) -> bool:
        hidden_at = max(map(_position, index.find("hidden", subject)))
        return any(_position(each) >= hidden_at for each in view.find("revealed", subject))

    return frozenset(each for each in index.ever_hidden() if each not in view.state.hidden and not revealed(each))


def _position(entry: Entry) -> Position:
    return ids.place(entry.id)


class PastSecrets:
    """Where the story as it stands is less secret than the present, or more.

    Hiding does not reach into an encounter that had closed. A reveal releases a thing as it stands, and not the
    wording that it had lost by then.
    """

    def __init__(self, view: CampaignView) -> None:
        self._view, self._index = view, view.history.index
        self._closes = [*map(_position, view.that_stand(self._index.closings()))]
        self.hidden_at: dict[str, Position] = {}  # of what was in sight in an encounter that had closed by then
        self._secret_from: dict[str, Position] = {}
        self._stretches: list[tuple[Position, Position, Withheld]] = []  # in which an old wording stays withheld
        self._never_seen: set[str] = set()  # aspects that came and went while their owner was hidden
        for subject in self._index.ever_hidden():
            # To hide a note is to hide that one line, wherever it is.
            if not ids.is_note(subject):
                self._read(subject)

    def _read(self, subject: str) -> None:
        reveals = [*map(_position, self._view.find("revealed", subject))]
        for hidden_at in map(_position, self._view.find("hidden", subject)):
            after = bisect_right(reveals, hidden_at)
            if after < len(reveals):
                self._released(subject, hidden_at, reveals[after])
            else:
                self._still_hidden(subject, hidden_at)

    def _still_hidden(self, subject: str, hidden_at: Position) -> None:
        state, closed = self._view.state, bisect_left(self._closes, hidden_at)
        made_at = ids.place(ids.maker(subject))
        if closed and made_at < (last_close := self._closes[closed - 1]):
            opened = (ids.place(each.id) for each in state.encounters)
            self._secret_from[subject] = min([hidden_at, *(each for each in opened if each > last_close)])
            self.hidden_at[subject] = hidden_at
        elif ids.is_aspect(subject) and not (subject in state.aspects and state.aspects[subject].sort == "situation"):
            self._secret_from[subject] = made_at  # or it would hide every earlier copy of its sheet

    def _released(self, subject: str, start: Position, end: Position) -> None:
        fighter, view = ids.owner(subject), self._view
        if not ids.is_fighter(fighter):
            return

        def meanwhile(entries: Iterable[Entry]) -> list[Position]:
            return [position for position in map(_position, entries) if start < position <= end]

        made = (each for each in self._index.aspects_on(subject) if ids.place(ids.maker(each)) >= start)
        self._never_seen.update(each for each in made if meanwhile(view.find("removed", each)))
        whole = frozenset([fighter] if subject == fighter else [])
        if rewrites := meanwhile(view.find("sheet_written", ids.sheet(fighter))):
            self._stretches.append((start, rewrites[-1], Withheld(frozenset([ids.sheet(fighter)]), whole, whole)))
        # A name that only gained a number lost no word.
        namings = pairwise(view.find("named", fighter))
        if renames := meanwhile(new for old, new in namings if not new.name.startswith(f"{old.name} ")):
            self._stretches.append((start, renames[-1], Withheld(renamed=whole)))

    def at(self, action: ActionId) -> tuple[frozenset[str], Withheld]:
        """Return what is hidden now and was in sight at this line, and what is in sight now and is withheld there."""
        position = ids.place(action)
        withheld = (each for start, end, each in self._stretches if start <= position < end)
        in_sight = frozenset(subject for subject, start in self._secret_from.items() if position < start)
        return in_sight, reduce(Withheld.__or__, withheld, Withheld(frozenset(self._never_seen)))
