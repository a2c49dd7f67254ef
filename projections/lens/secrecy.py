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
    """A fighter's secrecy covers their sheet, and each of those covers the aspects on it. A seat knows its own."""
    secrets, aspects = set(subjects).difference(seat.fighters, map(ids.sheet, seat.fighters)), view.state.aspects
    secrets |= {ids.sheet(each) for each in secrets if ids.is_fighter(each)}
    attached = view.history.index.attached
    for owner in [each for each in secrets if each in attached]:
        secrets.update(each for each in attached[owner] if _covers(owner, aspects.get(each)))
    return frozenset(secrets)


def _covers(owner: str, aspect: Aspect | None) -> bool:
    """None is one that has gone. One that was revealed apart from its sheet is covered only by its fighter."""
    return aspect is None or (aspect.fighter == ids.owner(owner) and (ids.is_fighter(owner) or not aspect.apart))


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
    """With what was taken back whole before anyone saw it, or was hidden once it was taken back."""
    hidden = view.state.hidden
    ever = [*view.history.index.hiders, *view.moment.ledger.hidden_undone]
    return hidden.union(each for each in ever if each not in hidden and not view.standing(ids.maker(each)))


def lapsed(view: CampaignView) -> frozenset[str]:
    """What undo or a correction left in the open, with no reveal. What was taken back with its hiding stays secret."""
    index = view.history.index

    def revealed(subject: str) -> bool:
        hidden_at = max(map(_position, index.hiders[subject]))
        return any(_position(each) >= hidden_at for each in view.that_stand(index.revealers.get(subject, ())))

    return frozenset(each for each in list(index.hiders) if each not in view.state.hidden and not revealed(each))


def _position(action: Action) -> Position:
    return ids.place(action.id)


class PastSecrets:
    """Where the story as it stands is less secret than the present, or more.

    Hiding does not reach into an encounter that had closed. A reveal releases a thing as it stands, and not the
    wording that it had lost by then.
    """

    def __init__(self, view: CampaignView) -> None:
        self._view, self._index = view, view.history.index
        self._closes = [*map(_position, view.that_stand(self._index.closes))]
        self.hidden_at: dict[str, Position] = {}  # of what was in sight in an encounter that had closed by then
        self._reach: dict[str, Position] = {}
        self._veils: list[tuple[Position, Position, Withheld]] = []
        self._lost: set[str] = set()  # aspects that came and went unseen
        for subject in list(self._index.hiders):
            # To hide a note is to hide that one line, wherever it is.
            if not ids.is_note(subject):
                self._read(subject)

    def _read(self, subject: str) -> None:
        reveals = [*map(_position, self._view.that_stand(self._index.revealers.get(subject, ())))]
        for hidden_at in map(_position, self._view.that_stand(self._index.hiders[subject])):
            after = bisect_right(reveals, hidden_at)
            if after < len(reveals):
                self._released(subject, hidden_at, reveals[after])
            else:
                self._still_hidden(subject, hidden_at)

    def _still_hidden(self, subject: str, hidden_at: Position) -> None:
        closed = self._closes[: bisect_left(self._closes, hidden_at)]
        if closed and ids.place(ids.maker(subject)) < closed[-1]:
            opened = (ids.place(each.id) for each in self._view.state.encounters)
            self._reach[subject] = min([hidden_at, *(each for each in opened if each > closed[-1])])
            self.hidden_at[subject] = hidden_at
        elif ids.is_aspect(subject) and getattr(self._view.state.aspects.get(subject), "sort", "") != "situation":
            self._reach[subject] = ids.place(ids.maker(subject))  # or it would hide every earlier copy of its sheet

    def _released(self, subject: str, start: Position, end: Position) -> None:
        fighter, index = ids.owner(subject), self._index
        if not ids.is_fighter(fighter):
            return

        def meanwhile(versions: Iterable[Action]) -> list[Position]:
            return [position for position in map(_position, self._view.that_stand(versions)) if start < position <= end]

        made = (each for each in index.attached.get(subject, ()) if ids.place(ids.maker(each)) >= start)
        self._lost.update(each for each in made if meanwhile(index.removers.get(each, ())))
        whole = frozenset([fighter] if subject == fighter else [])
        if rewrites := meanwhile(index.rewriters.get(ids.sheet(fighter), ())):
            self._veils.append((start, rewrites[-1], Withheld(frozenset([ids.sheet(fighter)]), whole, whole)))
        # A name that only gained a number lost no word.
        namings = pairwise(self._view.namings(fighter))
        if renames := meanwhile(action for (_, old), (action, new) in namings if not new.startswith(f"{old} ")):
            self._veils.append((start, renames[-1], Withheld(renamed=whole)))

    def at(self, action: ActionId) -> tuple[frozenset[str], Withheld]:
        """What is hidden now and was in sight there, and what is in sight now and is kept there."""
        position = ids.place(action)
        veils = (kept for start, end, kept in self._veils if start <= position < end)
        in_sight = frozenset(subject for subject, reach in self._reach.items() if position < reach)
        return in_sight, reduce(Withheld.__or__, veils, Withheld(frozenset(self._lost)))
