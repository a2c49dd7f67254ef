"""Undo, redo, returning to an earlier moment, and corrections. Each is a request by itself."""

from typing import Annotated, Any

from msgspec import field

from events.commands.base import Command, Sender
from events.commands.story import AnyStoryCommand, FollowUp
from events.field_markers import Audience, FieldsOf, Hiding, Unstored
from events.ids import ActionId, RollId
from events.limits import Name, Prose, within


class Undo(Command, frozen=True, tag="undo"):
    audience = Audience.IN_SIGHT
    sender = Sender.ANY

    action: ActionId | None = None
    hide: Hiding = False  # from the players, whatever that request had brought in


class Redo(Command, frozen=True, tag="redo"):
    audience = Audience.IN_SIGHT
    sender = Sender.ANY

    action: ActionId | None = None


class ReturnTo(Command, frozen=True, tag="return_to"):
    audience = Audience.IN_SIGHT

    at: Annotated[int, within(0, 10**12)]  # a record's seq


class Correction(Command, frozen=True, kw_only=True):
    audience = Audience.CORRECTED_LINES

    reason: Prose = ""
    drop: tuple[ActionId, ...] = ()
    replace: dict[ActionId, AnyStoryCommand] = field(default_factory=dict)
    settle: bool | None = None  # before version 3 of the rules, only a correction that said so settled
    then: dict[RollId, tuple[FollowUp, ...]] = field(default_factory=dict)  # the choices that finish the rolls it opens
    unseal: bool = False  # the action may lie in an earlier encounter
    answers: dict[ActionId, Prose] = field(default_factory=dict)  # the disputes that it settles, and what to tell each
    leave_open: tuple[ActionId, ...] = ()  # disputes that it is not to settle
    preview: Unstored[bool] = False
    patch: Unstored[Name | None] = None


class Strike(Correction, frozen=True, tag="strike"):
    action: ActionId


class Amend(Correction, frozen=True, tag="amend"):
    action: ActionId
    set: Annotated[dict[str, Any], FieldsOf(None)]


class Insert(Correction, frozen=True, tag="insert"):
    after: ActionId
    command: AnyStoryCommand


class Restore(Correction, frozen=True, tag="restore"):
    action: ActionId


class Rewind(Correction, frozen=True, tag="rewind"):
    action: ActionId  # the last one to keep


AnyCorrection = Strike | Amend | Insert | Restore | Rewind
