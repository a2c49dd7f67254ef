"""Which fighters, sheets, aspects and notes are secret, by id."""

from collections.abc import Iterable

from events import ids
from events.story.secrets import SecretRevealed
from projections.history.ledger import Seat
from projections.history.table import Table


def with_parts(table: Table, subjects: Iterable[str]) -> frozenset[str]:
    """A fighter's secrecy covers their sheet, and each of those covers the aspects on it."""
    secrets, aspects = set(subjects), table.state.aspects
    secrets |= {ids.sheet(each) for each in secrets if ids.is_fighter(each)}
    for owner in list(secrets):
        for aspect in table.history.attached.get(owner, ()):
            if aspect not in aspects or aspects[aspect].fighter == ids.owner(owner):
                secrets.add(aspect)
    return frozenset(secrets)


def kept_from(table: Table, seat: Seat) -> frozenset[str]:
    """What is hidden now, and what was taken back whole before anyone saw it."""
    unmade = (subject for subject in table.history.hiders if not table.standing(ids.maker(subject)))
    hidden = table.state.hidden.union(unmade).difference(seat.fighters, map(ids.sheet, seat.fighters))
    return with_parts(table, hidden)


def lapsed(table: Table) -> frozenset[str]:
    """What undo or a correction left in the open, with no reveal. What was taken back with its hiding stays secret."""

    def revealed(subject: str) -> bool:
        hidden_at = max(map(ids.place, table.history.hiders[subject]))
        later = (
            table.standing(each) for each in table.history.revealers.get(subject, ()) if ids.place(each) >= hidden_at
        )
        events = (event for action in later if action for event in action.events)
        return any(isinstance(event, SecretRevealed) and event.subject == subject for event in events)

    return frozenset(each for each in table.history.hiders if each not in table.state.hidden and not revealed(each))
