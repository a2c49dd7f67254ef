"""Rolls other than attacks: overcoming, creating an advantage, treatment, and a plain roll."""

from commands.decide.context import Context
from commands.decide.efforts import make_roll
from commands.decide.outcomes import settle
from events import ids
from events.commands.base import TaskRoll
from events.commands.tasks import CreateAdvantage, Overcome, PlainRoll, Treat
from events.errors import Refused
from events.story.rolls import DifficultySet
from events.story.secrets import SecretHidden
from events.story.tasks import TaskBegun
from projections.queries.roster import is_hidden_foe
from projections.queries.tasks import remedy, treatment_difficulty
from projections.state import OpenTask
from projections.words import either
from rules.stress import SLOTS


def attempt(
    context: Context, task: TaskBegun, skill: str, difficulty: int | None, command: TaskRoll, cost: str | None = None
) -> None:
    """Roll, and settle at once unless the roll is held or an opponent must answer it."""
    fighter = context.able(task.by)
    if (difficulty is None) == (task.opponent is None):
        raise Refused("This roll takes a difficulty, or else an opponent who rolls against it.", "difficulty")
    if task.opponent and context.able(task.opponent).id == fighter.id:
        raise Refused(f"{fighter.name} cannot oppose their own roll.", "opponent")
    if cost is not None and (command.hold or task.opponent):
        raise Refused("This roll stays open, so give the cost when you resolve it.", "cost")
    context.emit(task)
    if difficulty is not None:
        context.emit(DifficultySet(task.roll, difficulty))
    make_roll(context, task.roll, "action", fighter, skill, command, is_action=task.task != "roll")
    if difficulty is not None and not command.hold:
        rolled = context.roll(task.roll)
        assert isinstance(rolled, OpenTask)
        settle(context, rolled, cost)


def overcome(context: Context, command: Overcome) -> None:
    if command.zone:
        context.zone(command.zone)
    task = TaskBegun(
        ids.roll(context.action), "overcome", command.by, command.opponent, text=command.goal, place=command.zone
    )
    attempt(context, task, command.skill, command.difficulty, command, command.cost)


def create_advantage(context: Context, command: CreateAdvantage) -> None:
    known = context.aspect(command.aspect) if ids.is_aspect(command.aspect) else None
    new = known is None
    aspect, text = (known.id, known.text) if known else (ids.aspect(context.action), command.aspect)
    if command.on and command.on not in context.state.fighters:
        context.zone(command.on)
    usual = context.rules.hidden_foes_hide_advantages and is_hidden_foe(context.state, command.by)
    if new and (usual if command.hidden is None else command.hidden):
        context.emit(SecretHidden(aspect))
    task = TaskBegun(ids.roll(context.action), "advantage", command.by, command.opponent, aspect, text, command.on, new)
    attempt(context, task, command.skill, command.difficulty, command, command.cost)


def roll(context: Context, command: PlainRoll) -> None:
    attempt(
        context, TaskBegun(ids.roll(context.action), "roll", command.by, text=command.goal), command.skill, 0, command
    )


def treat(context: Context, command: Treat) -> None:
    patient = context.fighter(command.fighter)
    filled = context.state.consequences(patient.id)
    if command.slot not in filled:
        known = f" Filled: {either(filled)}." if filled else ""
        raise Refused(f"{patient.name} has no {command.slot} consequence.{known}", "slot")
    consequence, slot = filled[command.slot], SLOTS[command.slot]
    needed = remedy(consequence)
    if needed in ("repair", "milestone"):
        cure = "Repair the shield instead." if needed == "repair" else "It stays until a major milestone."
        raise Refused(f"No treatment clears “{consequence.text}”. {cure}", "slot")
    if needed == "rest":
        raise Refused(
            f"“{consequence.text}” is already on the mend. It clears after a whole {slot.clears_after}.", "slot"
        )
    task = TaskBegun(
        ids.roll(context.action),
        "treatment",
        command.by,
        None,
        consequence.id,
        command.name or consequence.text,
        patient.id,
    )
    attempt(context, task, command.skill, treatment_difficulty(command.slot, command.by == patient.id), command)
