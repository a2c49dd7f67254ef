"""Ledger events: commands, dice, seats, disputes, and the markers of undo and corrections."""

from typing import Literal

from events.base import LedgerEvent
from events.commands import AnyCommand
from events.ids import ActionId, FighterId, SeatId


class ActionTaken(LedgerEvent, frozen=True, tag="action.taken"):
    """The first record of every action, and of every later version of it."""

    command: AnyCommand


class ActionStruck(LedgerEvent, frozen=True, tag="action.struck"):
    action: ActionId


class ActionRewritten(LedgerEvent, frozen=True, tag="action.rewritten"):
    """A new version of this action follows, or the first version of an inserted one."""

    action: ActionId
    after: ActionId | None  # the action before it in the story


class ActionRestored(LedgerEvent, frozen=True, tag="action.restored"):
    action: ActionId
    record: int  # the `action.taken` of the version that stands again


class RequestUndone(LedgerEvent, frozen=True, tag="request.undone"):
    request: str


class RequestRedone(LedgerEvent, frozen=True, tag="request.redone"):
    request: str


class DiceEvent(LedgerEvent, frozen=True):
    """Names no fighter, and is never withheld."""


class DiceCommitted(DiceEvent, frozen=True, tag="dice.committed"):
    commitment: str


class DiceRevealed(DiceEvent, frozen=True, tag="dice.revealed"):
    seed: str
    rolls: int  # made under it, so that the last of them cannot be passed off as withheld records


class DiceRolled(DiceEvent, frozen=True, tag="dice.rolled", omit_defaults=True):
    source: Literal["server", "table"]
    number: int | None = None  # counts the server's rolls under each commitment
    faces: str | None = None
    total: int | None = None  # with `count`, when only a total was typed
    count: int | None = None


class DiceAssigned(DiceEvent, frozen=True, tag="dice.assigned"):
    """Dice logged under another action belong to this one too."""

    action: ActionId
    record: int
    extra: bool = False  # added to the action's own dice, not in place of them


class DiceRetried(DiceEvent, frozen=True, tag="dice.retried"):
    """New dice were taken for what this undone action had already rolled."""

    first: ActionId


class SeatAssigned(LedgerEvent, frozen=True, tag="seat.assigned"):
    seat: SeatId
    name: str
    gm: bool
    fighters: tuple[FighterId, ...]


class SeatRevoked(LedgerEvent, frozen=True, tag="seat.revoked"):
    seat: SeatId


class DisputeRaised(LedgerEvent, frozen=True, tag="dispute.raised"):
    action: ActionId
    note: str


class DisputeSettled(LedgerEvent, frozen=True, tag="dispute.settled"):
    dispute: ActionId
    verdict: Literal["upheld", "corrected"]
    note: str
