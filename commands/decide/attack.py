"""An attack, from the first roll to its damage."""

from typing import Literal

from commands.decide.context import Context
from commands.decide.rolls import make_roll
from events import ids
from events.commands.rolls import Attack, Defend, Divide, Hit, Resolve
from events.errors import Refused
from events.story import rolls as e
from events.story.fighter import BoostsChanged
from projections.matchups import matchup, weapon_of
from projections.queries.attacks import undivided
from projections.state import Fighter, OpenRoll
from projections.words import either, listed
from rules import dice

CANCEL_IT = " Cancel this attack."


def _targets(context: Context, command: Attack) -> dict[str, Fighter]:
    """By the id of the roll against each."""
    if (command.target is None) == (command.zone is None) or (command.zone and command.also):
        raise Refused("An attack takes a target, or else a whole zone.", "target")
    if command.zone:
        zone = context.zone(command.zone)
        caught = [
            each for each in context.state.lineup if each.zone == zone.id and each.active and each.id != command.by
        ]
        if not caught:
            raise Refused(f"There is nobody to attack in {zone.name}.", "zone")
        return {ids.further_roll(context.action, each.id): each for each in caught}
    if command.by == command.target or command.by in command.also:
        raise Refused("A fighter cannot attack themself. For harm that needs no roll, deal damage directly.", "target")
    further = {
        ids.further_roll(context.action, each): context.active(each) for each in command.also if each != command.target
    }
    return {context.action: context.active(command.target), **further}


def attack(context: Context, command: Attack) -> None:
    attacker = context.active(command.by)
    targets = _targets(context, command)
    weapon = weapon_of(attacker, command.weapon or "")
    if command.weapon and weapon is None:
        known = either([*(each.name for each in attacker.sheet.weapons), "attack unarmed"])
        raise Refused(f"{attacker.name} has no weapon “{command.weapon}”. You can choose: {known}.", "weapon")
    harm = command.harm or "physical"
    wielded = weapon.name if weapon and harm == "physical" else ""
    for roll, target in targets.items():
        context.emit(e.AttackDeclared(roll, attacker.id, target.id, harm, wielded))
    make_roll(context, context.action, "action", attacker, command.skill, command)
    shared = context.state.sharing(context.action)
    if len(shared) > 1 and not command.zone:
        divide_evenly(context, shared, shared[0].effort or 0)


def divide_evenly(context: Context, rolls: list[OpenRoll], total: int) -> None:
    each, left_over = divmod(total, len(rolls))
    for index, roll in enumerate(rolls):
        context.emit(e.ShareChanged(roll.id, each + (index < left_over)))


def divide(context: Context, command: Divide) -> None:
    shared = undivided(context.state, context.roll(command.attack, "defend", "resolve"))
    if len(shared) < 2:
        raise Refused("Only an attack on several targets has a total to divide.")
    total = sum(each.share or 0 for each in shared)
    if command.shares.keys() != {each.target for each in shared}:
        names = listed(context.fighter(each.target).name for each in shared)
        raise Refused(f"Give a share to each of {names}, and to nobody else.", "shares")
    if sum(command.shares.values()) != total or min(command.shares.values()) < min(0, total):
        raise Refused(f"The shares must add up to {total}, with none below {min(0, total)}.", "shares")
    for each in shared:
        context.emit(e.ShareChanged(each.id, command.shares[each.target or ""]))


def hit(context: Context, command: Hit) -> None:
    target = context.active(command.target)
    if command.by:
        context.present(command.by)
    context.emit(
        e.HitDeclared(context.action, command.by, target.id, command.harm or "physical"),
        e.DamageDealt(context.action, target.id, command.damage),
    )


def defend(context: Context, command: Defend) -> None:
    roll = context.roll(command.attack, "defend")
    if (command.skill is None) == (command.difficulty is None):
        raise Refused("A defense takes a skill to roll, or else a difficulty.", "skill")
    if context.state.fight:
        context.active(roll.target, CANCEL_IT)
    if command.skill is None:
        context.dice.none_due()
        if command.bonus or command.stunts or command.helpers:
            raise Refused("A difficulty takes no bonus, stunt or helper. Raise the difficulty instead.", "difficulty")
        context.emit(e.DifficultySet(roll.id, command.difficulty or 0))
        return
    defender = context.able(command.by or roll.target)
    if defender.id == roll.by:
        raise Refused(f"{defender.name} cannot defend against their own roll.", "by")
    make_roll(context, roll.id, "defense", defender, command.skill, command)


def resolve_attack(context: Context, roll: OpenRoll, command: Resolve) -> None:
    attacker, target = context.fighter(roll.by), context.active(roll.target, CANCEL_IT)
    shifts, options = roll.shifts or 0, context.state.options
    if command.boost and shifts < dice.STYLE:
        raise Refused("Only a hit with style, 3 shifts or more, can trade a shift for a boost.", "boost")
    if command.cost is not None:
        raise Refused("An attack cannot succeed at a cost.", "cost")
    context.emit(e.RollResolved(roll.id, shifts, dice.outcome(shifts), command.boost))
    if shifts < 0:
        context.dice.none_due()
        if shifts <= -dice.STYLE:
            context.emit(BoostsChanged(roll.defense.fighter if roll.defense else target.id, 1))
        context.emit(e.RollEnded(roll.id))
        return

    pair = matchup(attacker, roll.weapon, target, roll.harm)
    plan = pair.plan(shifts, command.boost, options)
    method: Literal["roll", "higher", "rating", "mental"] = "mental" if pair.mental else options.damage
    context.emit(
        e.DamageWorked(
            roll.id, attacker.id, target.id, method, shifts, command.boost, pair.weapon, pair.armor, plan.static,
            plan.dice, plan.force, plan.toughness, plan.piercing, plan.hardened, plan.cancelled, plan.applied,
        )
    )  # fmt: skip
    damage = plan.damage(0)
    if plan.dice:
        rolled = context.dice.roll(plan.dice, target.id)
        context.emit(e.DamageRolled(roll.id, target.id, rolled))
        damage = plan.damage(rolled.total)
    else:
        context.dice.none_due()
    context.emit(e.DamageDealt(roll.id, target.id, damage))
    if command.boost or damage == 0:
        context.emit(BoostsChanged(attacker.id, 1))
    if damage == 0:
        context.emit(e.RollEnded(roll.id))
