"""Rolls other than attacks: overcoming, creating an advantage, treatment, and a plain roll."""

from commands.decide.attack import resolve_attack
from commands.decide.context import Context
from commands.decide.outcomes import settle
from commands.decide.rolls import make_roll
from events import ids
from events.commands.base import TaskRoll
from events.commands.rolls import CreateAdvantage, Overcome, PlainRoll, Resolve, Treat
from events.errors import Refused
from events.story.campaign import SecretHidden
from events.story.rolls import DifficultySet, TaskBegun
from projections.words import either
from rules.stress import SLOTS

SELF_TREATMENT = 2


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
        settle(context, context.roll(task.roll), task, cost)


def resolve(context: Context, command: Resolve) -> None:
    roll = context.roll(command.attack, "resolve")
    if roll.task is None:
        resolve_attack(context, roll, command)
        return
    context.dice.none_due()
    if command.boost:
        raise Refused("Only an attack can trade a shift for a boost.", "boost")
    if command.cost is not None and (roll.task.task in ("roll", "recharge") or (roll.shifts or 0) >= 0):
        raise Refused("Only a failed attempt can succeed at a cost.", "cost")
    settle(context, roll, roll.task, command.cost)


def overcome(context: Context, command: Overcome) -> None:
    if command.zone:
        context.zone(command.zone)
    task = TaskBegun(context.action, "overcome", command.by, command.opponent, text=command.goal, place=command.zone)
    attempt(context, task, command.skill, command.difficulty, command, command.cost)


def create_advantage(context: Context, command: CreateAdvantage) -> None:
    new = not ids.is_aspect(command.aspect)
    aspect, text = (
        (ids.aspect(context.action), command.aspect) if new else (command.aspect, context.aspect(command.aspect).text)
    )
    if command.on and command.on not in context.state.fighters:
        context.zone(command.on)
    if command.hidden and new:
        context.emit(SecretHidden(aspect))
    task = TaskBegun(context.action, "advantage", command.by, command.opponent, aspect, text, command.on, new)
    attempt(context, task, command.skill, command.difficulty, command, command.cost)


def roll(context: Context, command: PlainRoll) -> None:
    attempt(context, TaskBegun(context.action, "roll", command.by, text=command.goal), command.skill, 0, command)


def treat(context: Context, command: Treat) -> None:
    patient = context.fighter(command.fighter)
    filled = context.state.consequences(patient.id)
    if command.slot not in filled:
        known = f" Filled: {either(filled)}." if filled else ""
        raise Refused(f"{patient.name} has no {command.slot} consequence.{known}", "slot")
    consequence, slot = filled[command.slot], SLOTS[command.slot]
    if slot.clears_after is None:
        cure = "Repair the shield instead." if command.slot == "shield" else "It stays until a major milestone."
        raise Refused(f"No treatment clears “{consequence.text}”. {cure}", "slot")
    if consequence.treated:
        raise Refused(
            f"“{consequence.text}” is already on the mend. It clears after a whole {slot.clears_after}.", "slot"
        )
    task = TaskBegun(
        context.action, "treatment", command.by, None, consequence.id, command.name or consequence.text, patient.id
    )
    attempt(context, task, command.skill, slot.absorbs + SELF_TREATMENT * (command.by == patient.id), command)
