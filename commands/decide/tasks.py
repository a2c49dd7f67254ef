"""Rolls other than attacks: overcoming, creating an advantage, treatment, and a plain roll."""

from commands.decide.aspects import situation_aspect
from commands.decide.contests import check_leg, contest_of
from commands.decide.context import Context
from commands.decide.skill_rolls import make_roll
from commands.decide.stress_costs import check_stress_cost
from commands.decide.task_outcomes import settle
from events import ids
from events.commands.base import TaskRoll
from events.commands.tasks import CreateAdvantage, Overcome, PlainRoll, Treat
from events.errors import Refused
from events.story.rolls import DifficultySet
from events.story.secrets import SecretHidden
from events.story.tasks import TaskBegun
from projections.open_rolls import OpenTask
from projections.queries.harm import slot_named
from projections.queries.recovery import remedy, remedy_text, treatment_difficulty
from projections.queries.roster import is_hidden_foe
from projections.queries.tasks import may_cost
from projections.words import either


def attempt(context: Context, task: TaskBegun, skill: str, difficulty: int | None, command: TaskRoll) -> None:
    """Roll, and settle at once unless the roll is held or an opponent must answer it."""
    fighter = context.able(task.by)
    cost, stress_cost = (
        (command.cost, command.toll) if isinstance(command, Overcome | CreateAdvantage) else (None, None)
    )
    if task.task in ("overcome", "advantage", "treatment"):
        context.acting(fighter)
    if (difficulty is None) == (task.opponent is None):
        raise Refused("This roll takes a difficulty, or else an opponent who rolls against it.", "difficulty")
    if task.opponent and context.able(task.opponent).id == fighter.id:
        raise Refused(f"{fighter.name} cannot oppose their own roll.", "opponent")
    if (cost is not None or stress_cost) and (command.hold or task.opponent):
        raise Refused("This roll stays open, so give the cost when you resolve it.", "cost")
    if stress_cost:
        check_stress_cost(context, fighter, stress_cost)
    context.emit(task)
    if difficulty is not None:
        context.emit(DifficultySet(task.roll, difficulty))
    make_roll(context, task.roll, "action", fighter, skill, command, is_action=task.task != "roll")
    if difficulty is not None and not command.hold:
        rolled = context.roll(task.roll)
        assert isinstance(rolled, OpenTask)
        settle(context, rolled, cost, stress_cost if may_cost(rolled) else None)


def overcome(context: Context, command: Overcome) -> None:
    if command.zone:
        context.zone(command.zone)
    if command.contest:
        check_leg(context, command, contest_of(context, command.contest))
    goal = command.goal
    if command.removes:
        in_the_way = situation_aspect(context, command.removes, "removes")
        goal = goal or in_the_way.text
    task = TaskBegun(
        ids.roll(context.action),
        "overcome",
        command.by,
        command.opponent,
        command.removes,
        goal,
        command.zone,
        leg_of=command.contest,
    )
    attempt(context, task, command.skill, command.difficulty, command)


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
    attempt(context, task, command.skill, command.difficulty, command)


def roll(context: Context, command: PlainRoll) -> None:
    attempt(
        context, TaskBegun(ids.roll(context.action), "roll", command.by, text=command.goal), command.skill, 0, command
    )


def treat(context: Context, command: Treat) -> None:
    state, patient = context.state, context.fighter(command.fighter)
    filled = state.consequences(patient.id)
    wound = filled.get(slot_named(patient, command.slot))
    if wound is None:
        known = f" Filled: {either(filled)}." if filled else ""
        raise Refused(f"{patient.name} has no {command.slot} consequence.{known}", "slot")
    if (needed := remedy(state, wound, context.rules)) != "treatment":
        fault = "is already on the mend" if needed == "rest" else "takes no treatment"
        raise Refused(f"“{wound.text}” {fault}. {remedy_text(state, wound)}", "slot")
    task = TaskBegun(
        ids.roll(context.action), "treatment", command.by, None, wound.id, command.name or wound.text, patient.id
    )
    attempt(context, task, command.skill, treatment_difficulty(state, wound, command.by == patient.id), command)
