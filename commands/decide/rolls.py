"""The steps of an open roll: defending, invoking, settling it, and cancelling it, which gives the invokes back."""

from collections.abc import Iterator
from typing import assert_never

from msgspec.structs import replace

from commands.decide.attacks import divide_evenly, resolve_attack, step_in
from commands.decide.context import CANCEL_IT, Context
from commands.decide.shields import give_back_attempt
from commands.decide.skill_rolls import make_roll
from commands.decide.stress_costs import check_stress_cost
from commands.decide.stunts import give_back_stunts
from commands.decide.task_outcomes import settle
from commands.decide.weapons import give_back_use
from events import ids
from events.commands.rolls import Accept, Cancel, Defend, Invoke, Resolve
from events.errors import Refused
from events.ids import FighterId
from events.story.aspects import BoostsChanged
from events.story.attacks import ShareChanged
from events.story.points import PointsChanged, PointsOwed, PoolChanged
from events.story.rolls import AspectInvoked, DifficultySet, RollAccepted, RollEnded
from events.values import Paid, Role
from projections.fighter import Fighter
from projections.open_rolls import OpenAttack, OpenHit, OpenSkillRoll, OpenTask
from projections.queries.aspects import boost_to_spend, free_holder, paid_already
from projections.queries.attacks import attacks_with_shares
from projections.queries.points import earns_points
from projections.queries.roll_defaults import defense_skill, last_defense, usual_defender, usual_defense
from projections.queries.tasks import has_minor_cost, may_cost
from projections.state import Aspect, State
from rules.dice import INVOKE


def _role(context: Context, roll: OpenSkillRoll, command: Invoke) -> Role:
    if command.helps == roll.by:
        return "action"
    if roll.stage == "defend":
        raise Refused("The defense has not been rolled yet. Invoke once its dice are seen.")
    if command.helps == (roll.defense.fighter if roll.defense else ids.DIFFICULTY):
        return "defense"
    if command.helps == ids.DIFFICULTY:
        raise Refused("This roll is opposed by a roll, so it has no difficulty to raise.", "for")
    raise Refused(f"{context.name(context.fighter(command.helps))} made no roll here to invoke for.", "for")


def _is_hostile(context: Context, roll: OpenSkillRoll, role: Role, invoker: Fighter | None, owner: Fighter) -> bool:
    """Return whether an invoke of the owner's aspect is one that they are paid for. An `invoker` of None is the GM."""
    other_side = owner.side != (invoker.side if invoker else "opposition")
    if not context.rules.invokes_pay_whom_they_hurt:
        return other_side
    if invoker and invoker.id == owner.id:
        return False
    if context.state.preset == "accelerated" and not (invoker and invoker.role == owner.role == "pc"):
        return False
    rolls = (each for each in context.state.rolls_opened_with(roll.id) if each.kind != "hit")
    opposing = {who for each in rolls for who in (each.target, each.defense and each.defense.fighter)}
    helped, hurt = ({roll.by}, opposing) if role == "action" else (opposing, {roll.by})
    return owner.id in hurt or (other_side and owner.id not in helped)


def _pay(
    context: Context, roll: OpenSkillRoll, role: Role, fighter: Fighter | None, aspect: Aspect
) -> tuple[Paid, str | None, FighterId | None]:
    """Pay for an invoke. Return how it was paid, whose free invoke it was, and who is owed the point."""
    by = fighter.id if fighter else ids.GM
    if holder := free_holder(aspect, fighter):
        context.grant(aspect, holder, -1)
        return "free", holder, None
    if paid_already(roll, by, aspect):
        raise Refused(
            f"A fate point has already been paid for “{aspect.text}” on this roll. Invoke another aspect.", "aspect"
        )
    from_pool = context.pay(by, -1, "invoke")
    owner = context.state.fighter(aspect.fighter)
    owed_to = (
        owner.id
        if owner and _is_hostile(context, roll, role, fighter, owner) and earns_points(owner, context.rules)
        else None
    )
    if owed_to:
        context.emit(PointsOwed(owed_to, 1))
    return "pool" if from_pool else "point", None, owed_to


def invoke(context: Context, command: Invoke) -> None:
    roll = context.unsettled(command.attack, "defend", "resolve")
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
        paid, holder, owed_to = _pay(context, roll, role, fighter, aspect)
    elif fighter and fighter.boosts:
        text = boost_to_spend(fighter, command.boost_name)
        context.emit(BoostsChanged(fighter.id, -1, text))
    else:
        raise Refused(f"{fighter.name if fighter else 'The GM'} has no boost to spend.", "boost")

    dice = context.dice.roll(4, command.by) if reroll else None
    if not reroll:
        context.dice.none_due()
    bonus = 0 if reroll else INVOKE
    context.emit(AspectInvoked(roll.id, role, command.by, command.aspect, text, paid, bonus, dice, holder, owed_to))
    if role == "action" and isinstance(roll, OpenAttack) and roll.action and roll.share is not None:
        if dice:
            shared = attacks_with_shares(context.state, roll)
            divide_evenly(
                context, shared, sum(each.share or 0 for each in shared) + dice.total - roll.action.dice.total
            )
        else:
            context.emit(ShareChanged(roll.id, roll.share + bonus))


def cancel(context: Context, command: Cancel) -> None:
    roll = context.roll(command.attack)
    match roll:
        case OpenAttack():
            for spent in _refundable_invokes(context.state, roll):
                _give_back(context, spent)
            give_back_stunts(context, roll)
            give_back_use(context, roll)
            if roll.traded and context.fighter(roll.by).boosts:
                context.emit(BoostsChanged(roll.by, -1))
        case OpenTask(task=task):
            for spent in roll.invokes:
                _give_back(context, spent)
            if task.tagged_by and task.aspect and task.aspect in context.state.aspects:
                context.grant(context.aspect(task.aspect), task.tagged_by, 1)
            give_back_stunts(context, roll)
            give_back_attempt(context, roll)
        case OpenHit():
            pass
        case _:
            assert_never(roll)
    context.emit(RollEnded(roll.id, cancelled=True))


def _refundable_invokes(state: State, attack: OpenAttack) -> Iterator[AspectInvoked]:
    """Yield the invokes that a cancel refunds: those that count for no other target of the same roll."""
    last = len(state.rolls_opened_with(attack.id)) == 1
    for index, spent in enumerate(attack.invokes):
        if spent.role == "defense" or (attack.share is not None and spent.bonus):
            if spent.roll == attack.id:
                yield spent
        elif last and index >= attack.invokes_used:
            yield spent


def _give_back(context: Context, spent: AspectInvoked) -> None:
    fighters = context.state.fighters
    if spent.paid == "pool":
        context.emit(PoolChanged(1, "returned"))
    elif spent.paid == "free":
        if spent.aspect and spent.aspect in context.state.aspects and spent.holder:
            context.grant(context.aspect(spent.aspect), spent.holder, 1)
    elif spent.fighter in fighters:
        context.emit(
            BoostsChanged(spent.fighter, 1, spent.text)
            if spent.paid == "boost"
            else PointsChanged(spent.fighter, 1, "returned")
        )
    if spent.owed_to and spent.owed_to in fighters:
        context.emit(PointsOwed(spent.owed_to, -1))


def defend(context: Context, command: Defend) -> None:
    roll = context.unsettled(command.attack, "defend")
    state, by = context.state, command.by or roll.target
    if roll.target and not command.by and context.rules.crews_defend_their_vehicle:
        by = usual_defender(state, context.fighter(roll.target), roll.by, command.skill, command.stunts).id
    if command.usual and roll.target and command.skill is None:
        find = usual_defense if context.rules.usual_defense_fits_the_roll else last_defense
        usual = context.fighter(by)
        # Never the roller's own skill, which may be a secret.
        command = replace(command, skill=find(state, roll, usual) or defense_skill(state, usual, usual, "physical"))
    if (command.skill is None) == (command.difficulty is None):
        raise Refused("A defense takes a skill to roll, or else a difficulty.", "skill")
    if context.state.fight:
        context.active(roll.target, CANCEL_IT)
    if command.skill is None:
        context.dice.none_due()
        if command.bonus or command.stunts or command.helpers:
            raise Refused("A difficulty takes no bonus, stunt or helper. Raise the difficulty instead.", "difficulty")
        context.emit(DifficultySet(roll.id, command.difficulty or 0))
        return
    defender = context.able(by)
    if defender.id == roll.by:
        raise Refused(f"{defender.name} cannot defend against their own roll.", "by")
    if isinstance(roll, OpenAttack):
        step_in(context, roll, defender)
    make_roll(context, roll.id, "defense", defender, command.skill, command)


def accept(context: Context, command: Accept) -> None:
    roll, fighter = context.unsettled(command.attack, "resolve"), context.fighter(command.by)
    if fighter.id not in (roll.by, roll.defense and roll.defense.fighter):
        raise Refused(f"{fighter.name} made no roll here to accept.", "by")
    context.emit(RollAccepted(roll.id, fighter.id, roll.effort or 0, roll.opposition or 0))


def resolve(context: Context, command: Resolve) -> None:
    roll = context.unsettled(command.attack, "resolve")
    if isinstance(roll, OpenAttack):
        resolve_attack(context, roll, command)
        return
    context.dice.none_due()
    if command.boost:
        raise Refused("Only an attack can trade a shift for a boost.", "boost")
    if command.cost is not None and not may_cost(roll):
        raise Refused("Only a failed attempt can succeed at a cost.", "cost")
    if command.toll:
        if not (may_cost(roll) or has_minor_cost(roll)):
            raise Refused("Only a failure, or an overcome that ties, has a cost to take.", "toll")
        check_stress_cost(context, context.fighter(roll.by), command.toll)
    settle(context, roll, command.cost, command.toll)
