"""Tracking the rolls that were undone in this exchange, so that rolling again reuses their dice or is flagged."""

from collections.abc import Mapping

from events.ids import ActionId
from events.story.encounter import EncounterOpened
from events.story.turns import ExchangeBegan
from projections.history.moment import Moment
from projections.history.story import Action
from projections.history.throws import Throws
from rules.editions import EDITIONS

MOST_KEPT = 50


def latest(*rolls: Action) -> tuple[Action, ...]:
    return rolls[-MOST_KEPT:]


def crosses_exchange(reversal: Moment, request: Moment) -> bool:
    """Return whether this undo or redo of a request moves the fight into another exchange."""
    events = (event for action in request.actions for event in action.events)
    return EDITIONS[reversal.asked.rules].undone_exchanges_keep_tries and any(
        isinstance(event, ExchangeBegan | EncounterOpened) for event in events
    )


def still_unused(throws: Throws, then: Moment, request: Moment) -> list[Action]:
    """Return the undone rolls that were on offer then, less those whose dice the request's lines hold."""
    used = {throw for action in request.changed for throw in throws.of(action)}
    return [old for old in then.undone_rolls if not throws.second_try(old.id) and used.isdisjoint(throws.of(old.id))]


def after_changes(
    throws: Throws, undone: tuple[Action, ...], changes: Mapping[ActionId, Action | None], taken_back: list[Action]
) -> tuple[Action, ...]:
    """Return the undone rolls after a request: less those that it rolled again, and with those that it took back."""
    standing = [line for line, action in changes.items() if action]
    in_use = {throw for line in standing for throw in throws.of(line)}
    retried = set(map(throws.first_try, standing))
    kept = [old for old in undone if old.id not in retried and in_use.isdisjoint(throws.of(old.id))]
    # The earliest comes last, as after one undo at a time, so that playing them again pairs each with its own.
    return latest(*kept, *reversed(taken_back))
