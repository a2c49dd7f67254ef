"""What each roll other than an attack achieves, once its shifts are final."""

from typing import assert_never

from commands.decide.contests import score_leg
from commands.decide.context import Context
from commands.decide.stress_costs import pay_stress_cost
from commands.decide.zones import relocate
from events import ids
from events.ids import ZoneId
from events.story.aspects import AspectCreated, AspectRemoved, BoostsChanged
from events.story.harm import ConsequenceCleared, ConsequenceTreated
from events.story.rolls import RollEnded, RollResolved
from events.story.shields import ShieldRecharged
from events.story.tasks import TaskBegun
from events.values import StressCost, other_side
from projections.fighter import Fighter
from projections.open_rolls import OpenTask
from projections.queries.roster import vehicles_of
from projections.queries.shields import shield_reach
from projections.state import State
from rules import dice, shields, skills


def settle(context: Context, roll: OpenTask, cost: str | None, stress_cost: StressCost | None = None) -> None:
    """Resolve a task and apply its outcome. `cost` counts only if the roll failed.

    It never refuses, since the dice may just have been drawn.
    """
    shifts, task = roll.shifts or 0, roll.task
    outcome = dice.outcome(shifts)
    accepted = (cost or "") if outcome == "fail" and (cost is not None or stress_cost) else None
    result = RollResolved(roll.id, shifts, outcome, cost=accepted, task=task.task, leg=task.leg_of is not None)
    context.emit(result)
    state, fighter = context.state, context.fighter(task.by)
    aspect = state.aspects.get(task.aspect) if task.aspect else None
    match task.task:
        case "overcome" if task.leg_of:
            score_leg(context, task.leg_of, fighter, shifts)
        case "overcome":
            if result.succeeded and aspect:
                context.emit(AspectRemoved(aspect.id, aspect.text))
            if result.succeeded and (zone := _zone(state, task)):
                relocate(context, _mover(context, fighter, roll), zone)
            if outcome == "style":
                context.emit(BoostsChanged(fighter.id, 1))
        case "advantage":
            _advantage(context, roll, result)
        case "recharge":
            if fighter.sheet.shield and "shield" in fighter.tracks:
                context.emit(
                    ShieldRecharged(fighter.id, shields.cleared_by_roll(*shield_reach(state, fighter), shifts))
                )
        case "repair":
            if result.succeeded and aspect:
                context.emit(ConsequenceCleared(aspect.id, aspect.text, fighter.id, "shield"))
        case "treatment":
            if result.succeeded and aspect and aspect.fighter and aspect.slot:
                context.emit(ConsequenceTreated(aspect.id, task.text, aspect.fighter, aspect.slot))
        case "roll":
            pass
        case _:
            assert_never(task.task)
    if stress_cost:
        pay_stress_cost(context, fighter, stress_cost)
    if roll.defense and dice.outcome(-shifts) == "style" and _boosts_its_defender(context, task):
        context.emit(BoostsChanged(roll.defense.fighter, 1))
    context.emit(RollEnded(roll.id))


def _boosts_its_defender(context: Context, task: TaskBegun) -> bool:
    """Return whether opposing this task with style earns a boost. In Core, opposing an overcome does not."""
    defended = task.task == "advantage" or (context.state.preset in ("condensed", "accelerated") and not task.leg_of)
    return defended and context.rules.any_stylish_defense_boosts


def _mover(context: Context, fighter: Fighter, roll: OpenTask) -> Fighter:
    """Return what an overcome moves: the vehicle of a fighter who drives or pilots it, or else the fighter."""
    steers = (
        context.rules.crews_ride_along
        and roll.action
        and skills.folded(roll.action.skill) in map(skills.folded, skills.STEERING)
    )
    return next((each for each in vehicles_of(context.state, fighter) if steers and each.active), fighter)


def _zone(state: State, task: TaskBegun) -> ZoneId | None:
    """Return the task's place, if that is a zone and still on the map."""
    place = task.place or ""
    return place if ids.is_zone(place) and state.fight and place in state.fight.zones else None


def _advantage(context: Context, roll: OpenTask, result: RollResolved) -> None:
    state, task, fighter = context.state, roll.task, context.fighter(roll.by)
    assert task.aspect
    if task.new and result.outcome == "tie":
        context.emit(BoostsChanged(fighter.id, 1))
        return
    if task.new and result.succeeded:
        on = state.fighter(task.place)
        context.emit(AspectCreated(task.aspect, task.text, "situation", on.id if on else None, _zone(state, task)))
    if aspect := context.state.aspects.get(task.aspect):
        if result.outcome == "fail":
            context.grant(
                aspect, roll.defense.fighter if roll.defense else task.opponent or other_side(fighter.side), 1
            )
        else:
            context.grant(aspect, fighter.id, 2 if result.outcome == "style" else 1)
