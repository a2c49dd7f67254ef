"""What each roll other than an attack achieves, once its shifts are final."""

from commands.decide.context import Context
from events.story.aspect import AspectCreated, ConsequenceCleared, ConsequenceTreated
from events.story.fighter import BoostsChanged, FighterMoved, ShieldRecharged
from events.story.rolls import RollEnded, RollResolved, TaskBegun
from events.values import other_side
from projections.state import OpenRoll
from rules import dice, shields


def settle(context: Context, roll: OpenRoll, task: TaskBegun, cost: str | None) -> None:
    """It never refuses, since the dice may just have been drawn. `cost` counts only if the roll failed."""
    shifts = roll.shifts or 0
    outcome = dice.outcome(shifts)
    cost = cost if outcome == "fail" else None
    context.emit(RollResolved(roll.id, shifts, outcome, cost=cost, task=task.task))
    succeeded = outcome != "fail" or cost is not None
    state, fighter = context.state, context.fighter(task.by)
    aspect = state.aspects.get(task.aspect or "")
    match task.task:
        case "overcome":
            if succeeded and task.place and state.fight and task.place in state.fight.zones:
                context.emit(FighterMoved(fighter.id, task.place))
            if outcome == "style":
                context.emit(BoostsChanged(fighter.id, 1))
        case "advantage":
            _advantage(context, roll, task, outcome, succeeded)
        case "recharge" if fighter.sheet.shield and "shield" in fighter.tracks:
            reach, any_lower = shields.REACH[fighter.sheet.shield], state.options.recharge_reach == "any_lower"
            cleared = shields.cleared_by_roll(fighter.tracks["shield"].marked, reach, any_lower, shifts)
            context.emit(ShieldRecharged(fighter.id, cleared))
        case "repair" if succeeded and aspect:
            context.emit(ConsequenceCleared(aspect.id, aspect.text, fighter.id, "shield"))
        case "treatment" if succeeded and aspect and aspect.fighter and aspect.slot:
            context.emit(ConsequenceTreated(aspect.id, task.text, aspect.fighter, aspect.slot))
    context.emit(RollEnded(roll.id))


def _advantage(context: Context, roll: OpenRoll, task: TaskBegun, outcome: dice.Outcome, succeeded: bool) -> None:
    state, fighter = context.state, context.fighter(task.by)
    if task.new and outcome == "tie":
        context.emit(BoostsChanged(fighter.id, 1))
        return
    if task.new and succeeded and task.aspect:
        on = task.place if task.place in state.fighters else None
        zone = task.place if state.fight and task.place in state.fight.zones else None
        context.emit(AspectCreated(task.aspect, task.text, "situation", on, zone))
    if aspect := context.state.aspects.get(task.aspect or ""):
        if outcome == "fail":
            context.grant(
                aspect, roll.defense.fighter if roll.defense else task.opponent or other_side(fighter.side), 1
            )
        else:
            context.grant(aspect, fighter.id, 2 if outcome == "style" else 1)
