"""Undo and redo append the inverse of a request, play or correction alike."""

from commands.correct import verdicts
from commands.request.draft import Draft
from events import ids
from events.commands.corrections import Redo, Undo
from events.errors import Forbidden, Refused, Stale
from events.ids import ActionId
from events.ledger import ActionRestored, ActionStruck, ActionTaken, RequestRedone, RequestUndone
from projections.history.history import Moment
from projections.history.ledger import Seat
from projections.history.table import Table
from rules.editions import EDITIONS


def may_reverse(table: Table, seat: Seat, request: Moment, redo: bool) -> bool:
    """A player undoes only their own request, and redoes only what they undid themself."""
    if seat.gm or request.by != seat.id:
        return seat.gm
    return not redo or table.history.lines[request.changed[0]][-1][0].by == seat.id


def reverse(table: Table, seat: Seat, command: Undo | Redo, draft: Draft) -> ActionId:
    redo = isinstance(command, Redo)
    stack = table.moment.redo if redo else table.moment.undo
    if command.action and not (stack and _holds(table, stack.top, command.action)):
        raise Stale(f"That is no longer the latest thing to {command.do}. Look again.")
    if stack is None:
        raise Refused(f"There is nothing to {command.do}.")
    request = stack.top
    if not may_reverse(table, seat, request, redo):
        raise Forbidden(f"You can {command.do} only your own last request, and only while it is the latest.")

    action = ids.action_at(draft.next_seq)
    draft.add(action, ActionTaken(command, draft.rules), (RequestRedone if redo else RequestUndone)(request.request))
    if EDITIONS[draft.rules].disputes_follow_corrections:
        draft.add(action, *verdicts.of_reversal(table, request, redo))
    wanted_at = request.seq if redo else request.actions[0].seq - 1
    for line in request.changed:
        version = table.history.standing(line, wanted_at)
        draft.add(action, ActionRestored(line, version.seq) if version else ActionStruck(line))
    return action


def _holds(table: Table, request: Moment, action: ActionId) -> bool:
    first_made_there = action in request.changed and table.history.lines[action][0][0] is request
    return first_made_there or any(each.id == action for each in request.actions)
