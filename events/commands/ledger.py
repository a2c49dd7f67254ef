"""Commands outside the story. Each is a request by itself."""

from typing import Any

from msgspec import field

from events.commands.base import Command
from events.commands.story import AnyStoryCommand


class Undo(Command, frozen=True, tag="undo"):
    action: str | None = None


class Redo(Command, frozen=True, tag="redo"):
    action: str | None = None


class Correction(Command, frozen=True, kw_only=True):
    reason: str = ""
    drop: tuple[str, ...] = ()
    replace: dict[str, AnyStoryCommand] = field(default_factory=dict)
    preview: bool = False  # not stored
    patch: str | None = None  # not stored


class Strike(Correction, frozen=True, tag="strike"):
    action: str


class Amend(Correction, frozen=True, tag="amend"):
    action: str
    set: dict[str, Any]


class Insert(Correction, frozen=True, tag="insert"):
    after: str
    command: AnyStoryCommand


class Restore(Correction, frozen=True, tag="restore"):
    action: str


class Rewind(Correction, frozen=True, tag="rewind"):
    action: str  # the last one to keep


class AddDice(Command, frozen=True, tag="add_dice"):
    """Dice that a correction found missing. They stay with the action even if the correction is abandoned."""

    action: str
    count: int
    dice: str | int | None = None
    # For an action yet to be inserted: its `do` and its roller, so that no other insertion gets these dice.
    roll: str | None = None
    by: str | None = None


class CommitSeed(Command, frozen=True, tag="commit_seed"):
    """Begins a campaign's dice, and begins them again after an import. Never sent by a client."""


class RevealSeed(Command, frozen=True, tag="reveal_seed"):
    pass


class Dispute(Command, frozen=True, tag="dispute"):
    action: str
    text: str


class Uphold(Command, frozen=True, tag="uphold"):
    dispute: str
    text: str = ""


class AssignSeat(Command, frozen=True, tag="assign_seat"):
    seat: str | None = None  # left out, a new seat
    fighters: tuple[str, ...] = ()
    gm: bool = False
    name: str = ""


class RevokeSeat(Command, frozen=True, tag="revoke_seat"):
    seat: str


AnyCorrection = Strike | Amend | Insert | Restore | Rewind
AnyLedgerCommand = (
    Undo | Redo | AnyCorrection | AddDice | CommitSeed | RevealSeed | Dispute | Uphold | AssignSeat | RevokeSeat
)
