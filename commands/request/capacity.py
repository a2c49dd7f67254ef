"""Limits on how much a campaign holds. They apply only to new requests, and count only what the seat sees."""

from collections.abc import Sequence

from events import ids
from events.commands.aspects import AddAspect
from events.commands.attacks import Attack, Hit
from events.commands.base import Command, StoryCommand, TaskRoll
from events.commands.notes import Narrate
from events.commands.secrets import Hide
from events.commands.tasks import CreateAdvantage, Overcome
from events.errors import Refused, TooLarge
from projections.history.ledger import Ledger, Seat
from projections.state import State

MAX_PLAYERS_COMMANDS = 10  # in one request
MAX_OPEN_ROLLS = 50
MAX_PLAYERS_OPEN_ROLLS = 10
MAX_SITUATION_ASPECTS = 200
MAX_HIDDEN_NOTES = 2000
MAX_WAITING_DISPUTES = 20  # from one seat


def check_length(seat: Seat, commands: Sequence[Command]) -> None:
    if not seat.gm and len(commands) > MAX_PLAYERS_COMMANDS:
        raise TooLarge(f"A player’s request may hold at most {MAX_PLAYERS_COMMANDS} commands.")


def check_capacity(seat: Seat, seen: State, command: StoryCommand) -> None:
    """Refuse a bound command that would pass a limit. Call it before any die is drawn."""
    if _leaves_a_roll_open(command):
        _check_rolls(seat, seen)
    creates = isinstance(command, AddAspect) or (
        isinstance(command, CreateAdvantage) and not ids.is_aspect(command.aspect)
    )
    if creates and sum(each.sort == "situation" for each in seen.aspects.values()) >= MAX_SITUATION_ASPECTS:
        raise Refused(f"At most {MAX_SITUATION_ASPECTS} situation aspects can be in play. The GM can remove some.")
    hides = (isinstance(command, Narrate) and command.hidden) or (isinstance(command, Hide) and command.note)
    if hides and sum(map(ids.is_note, seen.hidden)) >= MAX_HIDDEN_NOTES:
        raise Refused(f"A campaign holds at most {MAX_HIDDEN_NOTES:,} hidden notes. Reveal or strike some first.")


def _leaves_a_roll_open(command: StoryCommand) -> bool:
    match command:
        case Attack() | Hit():
            return True
        case Overcome() | CreateAdvantage():
            return command.hold or bool(command.opponent)
        case TaskRoll():
            return command.hold
        case _:
            return False


def _check_rolls(seat: Seat, seen: State) -> None:
    rolls = seen.open_rolls.values()
    if len(rolls) >= MAX_OPEN_ROLLS:
        raise Refused(f"No roll can open while {MAX_OPEN_ROLLS} or more are open. Finish or cancel some first.")
    if not seat.gm and sum(seat.holds(each.by or each.target) for each in rolls) >= MAX_PLAYERS_OPEN_ROLLS:
        raise Refused(
            f"A player can open no roll while {MAX_PLAYERS_OPEN_ROLLS} or more of theirs are open. Finish some first."
        )


def check_disputes(seat: Seat, ledger: Ledger) -> None:
    if sum(each.by == seat.id for each in ledger.disputes.waiting()) >= MAX_WAITING_DISPUTES:
        raise Refused(f"A seat can have at most {MAX_WAITING_DISPUTES} disputes waiting for the GM.", "text")
