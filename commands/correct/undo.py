"""Undo and redo append the inverse of a request, play or correction alike. `return_to` does so for many at once."""

from collections.abc import Iterable, Iterator

from commands.correct import dispute_outcomes
from commands.request.draft import Draft
from events import ids
from events.commands.corrections import Redo, ReturnTo, Undo
from events.errors import Forbidden, Refused, Stale
from events.ids import ActionId
from events.ledger import ActionRestored, ActionStruck, ActionTaken, RequestRedone, RequestUndone, UndoneHidden
from projections.history.campaign_view import CampaignView
from projections.history.ledger import Seat
from projections.history.moment import Moment
from projections.history.story import Action
from projections.lens.secrecy import things_made
from projections.queries.seat_actions import may_reverse
from rules.editions import EDITIONS


def reverse(view: CampaignView, seat: Seat, command: Undo | Redo, draft: Draft) -> ActionId:
    redo = isinstance(command, Redo)
    stack = view.moment.redo if redo else view.moment.undo
    if command.action and not (stack and _holds(view, stack.top, command.action)):
        raise Stale(f"That is no longer the latest thing to {command.do}. Look again.")
    if stack is None:
        raise Refused(f"There is nothing to {command.do}.")
    request = stack.top
    if not may_reverse(view, seat, request, redo):
        raise Forbidden(f"You can {command.do} only your own last request, and only while it is the latest.")

    action = ids.action_at(draft.next_seq)
    draft.add(action, ActionTaken(command, draft.rules), (RequestRedone if redo else RequestUndone)(request.request))
    if EDITIONS[draft.rules].disputes_follow_corrections:
        draft.add(action, *dispute_outcomes.of_reversal(view, request, redo))
    wanted_at = request.seq if redo else request.actions[0].seq - 1
    if isinstance(command, Undo) and command.hide:
        going = (view.standing(each) for each in request.changed if not view.history.standing(each, wanted_at))
        draft.add(action, _hiding(each for each in going if each))
    draft.add(action, *_as_they_stood(view, request.changed, wanted_at))
    return action


def hide_undone(view: CampaignView, action: ActionId) -> UndoneHidden:
    """Hide what an undone line brought in, with the rest of its request as far as that was taken back too."""
    if view.latest(action) is None or view.standing(action):
        raise Refused(
            "Only a line that was undone or struck is hidden this way. For one that stands, use `hide`.", "action"
        )
    first = view.history.first_request(action)
    together = (view.latest(each) for each in (action, *(each.id for each in first.actions)) if not view.standing(each))
    return _hiding(each for each in together if each)


def _hiding(actions: Iterable[Action]) -> UndoneHidden:
    if made := tuple(dict.fromkeys(each for action in actions for each in things_made(action))):
        return UndoneHidden(made)
    raise Refused("That brought in no new fighter, aspect, note, countdown or contest to hide.")


def return_to(view: CampaignView, command: ReturnTo, draft: Draft) -> ActionId:
    history, last = view.history, view.moment.seq
    if command.at > last:
        raise Refused(f"There is no record {command.at}: the log ends at {last}.", "at")
    moment = history.at(command.at)
    touched = {line for later in history.between(moment.seq + 1, last) for line in later.changed}
    differing = [line for line in touched if history.standing(line, moment.seq) is not view.standing(line)]
    if not differing:
        raise Refused("The story is already as it was at that moment.", "at")

    action = ids.action_at(draft.next_seq)
    draft.add(action, ActionTaken(command, draft.rules), *dispute_outcomes.of_return(view, moment))
    draft.add(action, *_as_they_stood(view, sorted(differing, key=ids.place), moment.seq))
    return action


def _as_they_stood(view: CampaignView, lines: Iterable[ActionId], seq: int) -> Iterator[ActionRestored | ActionStruck]:
    for line in lines:
        version = view.history.standing(line, seq)
        yield ActionRestored(line, version.seq) if version else ActionStruck(line)


def _holds(view: CampaignView, request: Moment, action: ActionId) -> bool:
    first_made_there = action in request.changed and view.history.first_request(action) is request
    return first_made_there or any(each.id == action for each in request.actions)
