"""Countdowns, which the GM marks, or which mark themselves as each exchange begins."""

from commands.decide.context import Context
from events import ids
from events.commands.countdowns import AddCountdown, RemoveCountdown, Tick
from events.errors import Refused
from events.ids import CountdownId
from events.story.countdowns import CountdownAdded, CountdownRemoved, CountdownTicked
from projections.state import Countdown
from projections.words import quoted
from rules.skills import folded

MAX_COUNTDOWNS = 20


def countdown_of(context: Context, countdown_id: CountdownId) -> Countdown:
    if countdown := context.state.countdowns.get(countdown_id):
        return countdown
    raise Refused("That countdown is not running at this point.", "countdown")


def add_countdown(context: Context, command: AddCountdown) -> None:
    running = context.state.countdowns.values()
    if any(folded(each.name) == folded(command.name) for each in running):
        raise Refused(f"There is already a countdown named {quoted(command.name)}.", "name")
    if len(running) >= MAX_COUNTDOWNS:
        raise Refused(f"At most {MAX_COUNTDOWNS} countdowns can run at once. Remove one first.")
    countdown = ids.countdown(context.action)
    context.set_hidden(countdown, command.hidden)
    context.emit(CountdownAdded(countdown, command.name, command.boxes, command.each_exchange, command.lasting))


def tick(context: Context, command: Tick) -> None:
    countdown = countdown_of(context, command.countdown)
    if not command.change:
        raise Refused("Give a change other than 0.", "change")
    if not _mark(context, countdown, command.change):
        raise Refused(f"{quoted(countdown.name)} is already {'full' if command.change > 0 else 'clear'}.", "change")


def _mark(context: Context, countdown: Countdown, wanted: int) -> int:
    """Mark or clear boxes, stopping at either end, and return the change."""
    if change := max(-countdown.marked, min(wanted, countdown.left)):
        context.emit(CountdownTicked(countdown.id, countdown.name, change, countdown.left - change))
    return change


def remove_countdown(context: Context, command: RemoveCountdown) -> None:
    _remove(context, countdown_of(context, command.countdown))


def _remove(context: Context, countdown: Countdown) -> None:
    context.emit(CountdownRemoved(countdown.id, countdown.name, countdown.left))


def mark_for_exchange(context: Context) -> None:
    for countdown in context.state.countdowns.values():
        if countdown.each_exchange:
            _mark(context, countdown, 1)


def remove_at_close(context: Context) -> None:
    for countdown in context.state.countdowns.values():
        if not countdown.lasting:
            _remove(context, countdown)
