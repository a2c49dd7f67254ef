"""An attack, from the first roll to its damage."""

from commands.decide.context import CANCEL_IT, Context
from commands.decide.skill_rolls import make_roll
from commands.decide.weapons import note_range, spend_use
from events import ids
from events.commands.attacks import Attack, Divide, Hit
from events.commands.rolls import Resolve
from events.errors import Refused
from events.ids import RollId
from events.story.aspects import BoostsChanged
from events.story.attacks import (
    AttackDeclared,
    DamageCalculated,
    DamageDealt,
    DamageRolled,
    HitDeclared,
    ShareChanged,
    TargetChanged,
    TargetSpared,
)
from events.story.rolls import RollEnded, RollResolved
from events.values import DamageMethod, Harm
from projections.fighter import Fighter
from projections.matchups import OwnedWeapon, arsenal, has_no_share, matchup_for, weapon_of, weapon_used
from projections.open_rolls import OpenAttack
from projections.queries.attacks import attacks_with_shares, may_divide, may_trade, target_blocker
from projections.queries.weapons import also_caught, caught_in
from projections.words import either, listed
from rules import dice


def _target(context: Context, fighter_id: str | None, harm: Harm, field: str = "target") -> Fighter:
    target = context.active(fighter_id)
    if blocker := target_blocker(target, harm):
        raise Refused(blocker, field)
    return target


def _weapon(context: Context, attacker: Fighter, name: str) -> OwnedWeapon:
    armed = weapon_of(context.state, attacker, name)
    if armed and context.sees_sheet(armed[1]):
        return armed
    known = (weapon.name for weapon, owner in arsenal(context.state, attacker) if context.sees_sheet(owner))
    choices = either([*known, "attack unarmed"])
    raise Refused(f"{attacker.name} has no weapon “{name}”. You can choose: {choices}.", "weapon")


def _targets(context: Context, command: Attack, harm: Harm) -> dict[RollId, Fighter]:
    """Return the targets, by the id of the roll against each."""
    if (command.target is None) == (command.zone is None) or (command.zone and command.also):
        raise Refused("An attack takes a target, or else a whole zone.", "target")
    if command.zone:
        zone = context.zone(command.zone)
        caught = caught_in(context.state, zone.id, context.fighter(command.by), harm)
        if not any(map(context.sees, caught)):
            raise Refused(f"There is nobody to attack in {zone.name}.", "zone")
        return {ids.further_roll(context.action, each.id): each for each in caught}
    if command.by == command.target or command.by in command.also:
        raise Refused("A fighter cannot attack themself. For harm that needs no roll, deal damage directly.", "target")
    further = {}
    for each in command.also:
        if each != command.target:
            further[ids.further_roll(context.action, each)] = _target(context, each, harm)
    return {ids.roll(context.action): _target(context, command.target, harm)} | further


def attack(context: Context, command: Attack) -> None:
    attacker, harm = context.acting(context.active(command.by)), command.harm or "physical"
    targets = _targets(context, command, harm)
    armed = _weapon(context, attacker, command.weapon) if command.weapon else None
    armed, divided = armed if harm == "physical" else None, len(targets) > 1 and not command.zone
    if armed and command.blast and command.target and not divided:
        caught = also_caught(context.state, armed[0], attacker, context.fighter(command.target))
        targets |= {ids.further_roll(context.action, each.id): each for each in caught}
    lender = armed[1].id if armed and armed[1].id != attacker.id and context.rules.crews_ride_along else None
    for roll, target in targets.items():
        context.emit(AttackDeclared(roll, attacker.id, target.id, harm, armed[0].name if armed else "", lender))
    if armed:
        spend_use(context, armed)
        note_range(context, armed, attacker, targets)
    make_roll(context, ids.roll(context.action), "action", attacker, command.skill, command)
    if divided:
        shared = [
            each for each in context.state.rolls_opened_with(ids.roll(context.action)) if isinstance(each, OpenAttack)
        ]
        divide_evenly(context, shared, shared[0].effort or 0)


def divide_evenly(context: Context, rolls: list[OpenAttack], total: int) -> None:
    each, left_over = divmod(total, len(rolls))
    for index, roll in enumerate(rolls):
        context.emit(ShareChanged(roll.id, each + 1 if index < left_over else each))


def divide(context: Context, command: Divide) -> None:
    roll = context.roll(command.attack, "defend", "resolve")
    if not may_divide(context.state, roll):
        raise Refused("Only an attack on several targets has a total to divide.")
    shared = attacks_with_shares(context.state, roll)
    total = sum(each.share or 0 for each in shared)
    if command.shares.keys() != {each.aimed_at for each in shared}:
        names = listed(context.name(context.fighter(each.aimed_at)) for each in shared)
        raise Refused(f"Give a share to each of {names}, and to nobody else.", "shares")
    if sum(command.shares.values()) != total or min(command.shares.values()) < min(0, total):
        raise Refused(f"The shares must add up to {total}, with none below {min(0, total)}.", "shares")
    for each in shared:
        context.emit(ShareChanged(each.id, command.shares[each.aimed_at]))


def hit(context: Context, command: Hit) -> None:
    target = _target(context, command.target, command.harm or "physical")
    if command.by:
        context.present(command.by)
    context.emit(
        HitDeclared(ids.roll(context.action), command.by, target.id, command.harm or "physical"),
        DamageDealt(ids.roll(context.action), target.id, command.damage),
    )


def step_in(context: Context, attack: OpenAttack, defender: Fighter) -> None:
    """Make whoever defends the target, except for a crew, which steers its vehicle out of the way."""
    target = context.fighter(attack.target)
    if context.rules.defenders_take_the_hit and defender.id != target.id and defender.id not in target.crew:
        context.emit(TargetChanged(attack.id, _target(context, defender.id, attack.harm, "by").id, target.id))


def resolve_attack(context: Context, roll: OpenAttack, command: Resolve) -> None:
    attacker, target = context.fighter(roll.by), context.active(roll.target, CANCEL_IT)
    shifts, options = roll.shifts or 0, context.state.options
    if command.boost and not may_trade(roll):
        raise Refused("Only a hit with style, 3 shifts or more, can trade a shift for a boost.", "boost")
    if command.cost is not None or command.toll:
        raise Refused("An attack cannot succeed at a cost.", "cost")
    if has_no_share(roll, context.rules):
        context.dice.none_due()
        context.emit(TargetSpared(roll.id, target.id), RollEnded(roll.id))
        return
    context.emit(RollResolved(roll.id, shifts, dice.outcome(shifts), command.boost))
    if shifts < 0:
        context.dice.none_due()
        if dice.outcome(-shifts) == "style":
            context.emit(BoostsChanged(roll.defense.fighter if roll.defense else target.id, 1))
        context.emit(RollEnded(roll.id))
        return

    matchup = matchup_for(context.state, roll)
    formula = matchup.formula(shifts, command.boost, options)
    armed = weapon_used(context.state, roll)
    lender = armed[1].id if armed and armed[1].id != attacker.id else None
    method: DamageMethod = "mental" if matchup.mental else options.damage
    context.emit(
        DamageCalculated(
            roll.id, attacker.id, target.id, method, shifts, command.boost, matchup.weapon, matchup.armor,
            formula.static, formula.dice, formula.force, formula.toughness, formula.piercing, formula.hardened,
            formula.cancelled, formula.applied, matchup.stunts, lender,
        )
    )  # fmt: skip
    damage = formula.damage(0)
    if formula.dice:
        rolled = context.dice.roll(formula.dice, target.id)
        context.emit(DamageRolled(roll.id, target.id, rolled))
        damage = formula.damage(rolled.total)
    else:
        context.dice.none_due()
    against_shields = armed[0].against_shields if armed and damage and "shield" in target.tracks else 0
    context.emit(DamageDealt(roll.id, target.id, damage, against_shields))
    if command.boost or damage == 0:
        context.emit(BoostsChanged(attacker.id, 1))
    if damage == 0:
        context.emit(RollEnded(roll.id))
