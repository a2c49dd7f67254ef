"""Undo and redo append the inverse of a request, play or correction alike. `return_to` does so for many at once."""

from collections.abc import Iterable, Iterator

from commands.correct import verdicts
from commands.request.draft import Draft
from events import ids
from events.commands.corrections import Redo, ReturnTo, Undo
from events.errors import Forbidden, Refused, Stale
from events.ids import ActionId
from events.ledger import ActionRestored, ActionStruck, ActionTaken, RequestRedone, RequestUndone, UndoneHidden
from projections.history.history import Moment
from projections.history.ledger import Seat
from projections.history.story import Action
from projections.history.table import Table
from projections.lens.secrecy import things_made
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
    if isinstance(command, Undo) and command.hide:
        going = (table.standing(each) for each in request.changed if not table.history.standing(each, wanted_at))
        draft.add(action, _hiding(each for each in going if each))
    draft.add(action, *_as_they_stood(table, request.changed, wanted_at))
    return action


def hide_undone(table: Table, action: ActionId) -> UndoneHidden:
    """With the rest of its request, as far as that was taken back too."""
    if table.latest(action) is None or table.standing(action):
        raise Refused(
            "Only a line that was undone or struck is hidden this way. For one that stands, use `hide`.", "action"
        )
    first = table.history.lines[action][0][0]
    together = (
        table.latest(each) for each in (action, *(each.id for each in first.actions)) if not table.standing(each)
    )
    return _hiding(each for each in together if each)


def _hiding(actions: Iterable[Action]) -> UndoneHidden:
    if made := tuple(dict.fromkeys(each for action in actions for each in things_made(action))):
        return UndoneHidden(made)
    raise Refused("That brought in no new fighter, aspect, note, countdown or contest to hide.")


def return_to(table: Table, command: ReturnTo, draft: Draft) -> ActionId:
    history, last = table.history, table.moment.seq
    if command.at > last:
        raise Refused(f"There is no record {command.at}: the log ends at {last}.", "at")
    moment = history.at(command.at)
    touched = {line for later in history.between(moment.seq + 1, last) for line in later.changed}
    differing = [line for line in touched if history.standing(line, moment.seq) is not table.standing(line)]
    if not differing:
        raise Refused("The story is already as it was at that moment.", "at")

    action = ids.action_at(draft.next_seq)
    draft.add(action, ActionTaken(command, draft.rules), *verdicts.of_return(table, moment))
    draft.add(action, *_as_they_stood(table, sorted(differing, key=ids.place), moment.seq))
    return action


def _as_they_stood(table: Table, lines: Iterable[ActionId], seq: int) -> Iterator[ActionRestored | ActionStruck]:
    for line in lines:
        version = table.history.standing(line, seq)
        yield ActionRestored(line, version.seq) if version else ActionStruck(line)


def _holds(table: Table, request: Moment, action: ActionId) -> bool:
    first_made_there = action in request.changed and table.history.lines[action][0][0] is request
    return first_made_there or any(each.id == action for each in request.actions)
