"""Invoking on an open roll, and cancelling one, which gives the invokes back."""

from typing import Literal

from commands.decide.attack import divide_evenly
from commands.decide.context import Context
from events import ids
from events.commands.rolls import Cancel, Invoke
from events.errors import Refused
from events.story.campaign import PoolChanged
from events.story.fighter import BoostsChanged, PointsChanged, PointsOwed
from events.story.rolls import AspectInvoked, RollEnded, ShareChanged
from events.values import Role
from projections.queries.aspects import free_holder, paid_already
from projections.queries.attacks import undivided
from projections.state import Aspect, Fighter, OpenRoll
from rules.dice import INVOKE

Paid = Literal["free", "boost", "point", "pool"]


def _role(context: Context, roll: OpenRoll, command: Invoke) -> Role:
    if command.helps == roll.by:
        return "action"
    if roll.stage == "defend":
        raise Refused("The defense has not been rolled yet. Invoke once its dice are seen.")
    if command.helps == (roll.defense.fighter if roll.defense else ids.DIFFICULTY):
        return "defense"
    if command.helps == ids.DIFFICULTY:
        raise Refused("This roll is opposed by a roll, so it has no difficulty to raise.", "for")
    raise Refused(f"{context.fighter(command.helps).name} made no roll here to invoke for.", "for")


def _pay(
    context: Context, roll: OpenRoll, fighter: Fighter | None, aspect: Aspect
) -> tuple[Paid, str | None, str | None]:
    """How it was paid, whose free invoke it was, and who is owed the point."""
    by, side = (fighter.id, fighter.side) if fighter else (ids.GM, "opposition")
    if holder := free_holder(aspect, fighter):
        context.grant(aspect, holder, -1)
        return "free", holder, None
    if paid_already(roll, by, aspect):
        raise Refused(
            f"A fate point has already been paid for “{aspect.text}” on this roll. Invoke another aspect.", "aspect"
        )
    from_pool = context.pay(by, -1, "invoke")
    owner = context.state.fighters.get(aspect.fighter or "")
    owed_to = owner.id if owner and owner.side != side else None
    if owed_to:
        context.emit(PointsOwed(owed_to, 1))
    return "pool" if from_pool else "point", None, owed_to


def invoke(context: Context, command: Invoke) -> None:
    roll = context.roll(command.attack, "defend", "resolve")
    fighter = None if command.by == ids.GM else context.able(command.by)
    if command.boost == (command.aspect is not None):
        raise Refused("An invoke takes an aspect, or else a boost.", "aspect")
    role = _role(context, roll, command)
    reroll = command.effect == "reroll"
    if reroll and command.helps != command.by:
        raise Refused("Only whoever rolled the dice can reroll them. Others can invoke for +2.", "effect")

    paid: Paid = "boost"
    text, holder, owed_to = "", None, None
    if command.aspect:
        aspect = context.aspect(command.aspect)
        text = aspect.text
        paid, holder, owed_to = _pay(context, roll, fighter, aspect)
    elif fighter and fighter.boosts:
        context.emit(BoostsChanged(fighter.id, -1))
    else:
        raise Refused(f"{fighter.name if fighter else 'The GM'} has no boost to spend.", "boost")

    dice = context.dice.roll(4, command.by) if reroll else None
    if not reroll:
        context.dice.none_due()
    bonus = 0 if reroll else INVOKE
    context.emit(AspectInvoked(roll.id, role, command.by, command.aspect, text, paid, bonus, dice, holder, owed_to))
    if role == "action" and roll.action and roll.share is not None:
        if dice:
            shared = undivided(context.state, roll)
            divide_evenly(
                context, shared, sum(each.share or 0 for each in shared) + dice.total - roll.action.dice.total
            )
        else:
            context.emit(ShareChanged(roll.id, roll.share + bonus))


def cancel(context: Context, command: Cancel) -> None:
    roll = context.roll(command.attack)
    last = len(context.state.sharing(roll.id)) == 1
    for index, spent in enumerate(roll.invokes):
        if spent.role == "defense" or (roll.share is not None and spent.bonus):
            in_vain = spent.roll == roll.id
        else:
            in_vain = last and index >= roll.served  # it counts for every target of the roll
        if in_vain:
            _give_back(context, spent)
    if roll.traded and context.fighter(roll.by).boosts:
        context.emit(BoostsChanged(roll.by or "", -1))
    task = roll.task
    if task and task.tagged_by and (blown := context.state.aspects.get(task.aspect or "")):
        context.grant(blown, task.tagged_by, 1)
    context.emit(RollEnded(roll.id, cancelled=True))


def _give_back(context: Context, spent: AspectInvoked) -> None:
    fighters = context.state.fighters
    if spent.paid == "pool":
        context.emit(PoolChanged(1, "returned"))
    elif spent.paid == "free":
        if spent.aspect in context.state.aspects and spent.holder:
            context.grant(context.aspect(spent.aspect or ""), spent.holder, 1)
    elif spent.fighter in fighters:
        context.emit(
            BoostsChanged(spent.fighter, 1) if spent.paid == "boost" else PointsChanged(spent.fighter, 1, "returned")
        )
    if spent.owed_to and spent.owed_to in fighters:
        context.emit(PointsOwed(spent.owed_to, -1))
