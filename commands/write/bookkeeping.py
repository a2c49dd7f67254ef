"""Ledger commands that leave the story alone: seeds, added dice, disputes, seats, shares and plans."""

from typing import assert_never

from msgspec.structs import replace

from commands.correct.edits import could_be_inserted
from commands.correct.undo import hide_undone
from commands.correct.verdicts import check_waiting
from commands.request.binding import bind
from commands.request.draft import Draft
from commands.write.plans import saving
from events import ids
from events.commands.bookkeeping import (
    AddDice,
    AssignSeat,
    Bookkeeping,
    CommitSeed,
    Dispute,
    EndShare,
    Grant,
    HideUndone,
    OpenShare,
    RevealSeed,
    RevokeSeat,
    Uphold,
)
from events.commands.plans import ForgetPrepared, Prepare
from events.errors import Missing, Refused
from events.ids import ActionId, SeatId
from events.ledger import (
    ActionTaken,
    DiceAssigned,
    DiceCommitted,
    DisputeRaised,
    DisputeSettled,
    PlanForgotten,
    SeatAssigned,
    SeatRevoked,
    ShareEnded,
    ShareOpened,
)
from projections.history import chapters
from projections.history.ledger import Seat
from projections.history.table import Table
from projections.lens.visibility import Lens
from projections.queries.plans import plan_named

MAX_SEATS = 500
MAX_SHARES = 500


def keep(table: Table, seat: Seat, command: Bookkeeping, draft: Draft) -> ActionId:
    action = ids.action_at(draft.next_seq)
    if isinstance(command, AssignSeat | AddDice):
        command = bind(table.state, command)
    draft.add(action, ActionTaken(command, draft.rules))
    match command:
        case CommitSeed():
            draft.add(action, DiceCommitted(draft.chance.commit()))
            draft.rolls = 0
        case RevealSeed():
            draft.reveal(action)
        case AddDice():
            _add_dice(table, command, action, draft)
        case Dispute():
            _check_dispute(table, seat, command)
            draft.add(action, DisputeRaised(command.action, command.text))
        case Uphold() | Grant():
            check_waiting(table, command.dispute, "dispute")
            upheld = isinstance(command, Uphold)
            draft.add(action, DisputeSettled(command.dispute, "upheld" if upheld else "corrected", command.text))
        case HideUndone():
            draft.add(action, hide_undone(table, command.action))
        case AssignSeat():
            draft.add(action, _assigned(table, command, action))
        case RevokeSeat():
            draft.add(action, SeatRevoked(_seat(table, command.seat).id))
        case OpenShare():
            draft.add(action, _shared(table, command, action))
        case EndShare():
            if command.share not in table.moment.ledger.shares:
                raise Refused(f"There is no link “{command.share}” to end.", "share")
            draft.add(action, ShareEnded(command.share))
        case Prepare():
            draft.add(action, *saving(table.moment.ledger, command))
        case ForgetPrepared():
            draft.add(action, PlanForgotten(plan_named(table.moment.ledger, command.prepared).name))
        case _:
            assert_never(command)
    return action


def _add_dice(table: Table, command: AddDice, action: ActionId, draft: Draft) -> None:
    if not table.latest(command.action) and not could_be_inserted(table, command.action, command.roll, command.by):
        raise Refused(f"There is no action “{command.action}” to add dice to.", "action")
    throw = draft.throw(action, command.count, command.dice)
    draft.add(action, DiceAssigned(command.action, throw.seq, extra=True))


def _check_dispute(table: Table, seat: Seat, command: Dispute) -> None:
    if not Lens(table, seat).sees_line(command.action):
        raise Refused(f"There is no action “{command.action}” to dispute.", "action")
    if not command.text:
        raise Refused("Say what looks wrong with it.", "text")
    if table.moment.ledger.disputes.waits(command.action, seat.id):
        raise Refused("You have already flagged this. It is waiting for the GM.", "text")


def check_not_asked_yet(table: Table, seat: Seat, command: Dispute) -> None:
    """Only a new request is held to this, and only once its line is known to be in its sender's sight."""
    asked = table.asks_on(command.action).values() if command.offer else ()
    if any(by == seat.id or offer == command.offer for by, offer in asked):
        raise Refused("A request about this roll is already waiting for the GM.", "offer")


def _seat(table: Table, seat_id: SeatId) -> Seat:
    seat = table.moment.ledger.seats.get(seat_id)
    if seat is None or seat.revoked or seat.id == ids.GM_SEAT:
        raise Refused(f"There is no seat “{seat_id}” to change.", "seat")
    return seat


def _assigned(table: Table, command: AssignSeat, action: ActionId) -> SeatAssigned:
    if command.seat:
        command = replace(
            command, name=command.name or _seat(table, command.seat).name, seat=_seat(table, command.seat).id
        )
    elif sum(not seat.revoked for seat in table.moment.ledger.seats.values()) > MAX_SEATS:
        raise Refused(f"A campaign holds at most {MAX_SEATS} seats. Revoke some first.")
    return SeatAssigned(command.seat or ids.seat(action), command.name, command.gm, command.fighters)


def _shared(table: Table, command: OpenShare, action: ActionId) -> ShareOpened:
    if len(table.moment.ledger.shares) >= MAX_SHARES:
        raise Refused(f"A campaign holds at most {MAX_SHARES} shared links. End some first.")
    try:
        return ShareOpened(ids.share(action), chapters.find(table, command.encounter).id)
    except Missing as missing:
        raise Refused(str(missing), "encounter") from None
