"""What each roll other than an attack achieves, once its shifts are final."""

from typing import assert_never

from commands.decide.context import Context
from events import ids
from events.ids import ZoneId
from events.story.aspects import AspectCreated, BoostsChanged
from events.story.harm import ConsequenceCleared, ConsequenceTreated
from events.story.rolls import RollEnded, RollResolved
from events.story.shields import ShieldRecharged
from events.story.tasks import TaskBegun
from events.story.zones import FighterMoved
from events.values import other_side
from projections.queries.shields import shield_reach
from projections.state import OpenTask, State
from rules import dice, shields


def settle(context: Context, roll: OpenTask, cost: str | None) -> None:
    """It never refuses, since the dice may just have been drawn. `cost` counts only if the roll failed."""
    shifts, task = roll.shifts or 0, roll.task
    outcome = dice.outcome(shifts)
    result = RollResolved(roll.id, shifts, outcome, cost=cost if outcome == "fail" else None, task=task.task)
    context.emit(result)
    state, fighter = context.state, context.fighter(task.by)
    aspect = state.aspects.get(task.aspect) if task.aspect else None
    match task.task:
        case "overcome":
            if result.succeeded and (zone := _zone(state, task)):
                context.emit(FighterMoved(fighter.id, zone))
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
    context.emit(RollEnded(roll.id))


def _zone(state: State, task: TaskBegun) -> ZoneId | None:
    """Its place, if that is a zone and still on the map."""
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
