"""Absorbing a hit: with boxes, consequences, members of a mob, or by being taken out."""

from commands.decide.context import CANCEL_IT, Context
from events import ids
from events.commands.harm import Absorb
from events.errors import ChoiceNeeded, Refused
from events.story.foes import MobChanged
from events.story.harm import ConsequenceTaken, StressCleared, StressMarked
from events.story.rolls import RollEnded
from events.story.roster import StatusChanged
from events.story.shields import ShieldMarked
from events.values import other_side
from projections.queries.harm import defender, describe, ways
from projections.state import Fighter, OpenAttack, OpenHit, State
from projections.words import either
from rules.stress import SLOTS, through_mob

_WAYS_LISTED = 6


def _legal(state: State, roll: OpenAttack | OpenHit) -> str:
    found = [describe(way) for way in ways(state, roll)[:_WAYS_LISTED]]
    return f"The legal ways: {'; '.join(found)}; or be taken out." if found else "The only way left is to be taken out."


def absorb(context: Context, command: Absorb) -> None:
    roll = context.landed(command.attack)
    target = context.active(roll.target, CANCEL_IT)
    if command.taken_out:
        if command.consequences or command.track:
            raise Refused("A fighter who is taken out takes no consequence and marks no box.")
        take_out(context, target)
    elif target.nameless:
        if command.consequences:
            raise Refused(f"Nameless foes such as {target.name} have no consequence slots.", "consequences")
        _thin_mob(context, target, roll.damage or 0)
    else:
        _mark(context, roll, target, command)
    context.emit(RollEnded(roll.id))


def take_out(context: Context, fighter: Fighter) -> None:
    if fighter.members:
        context.emit(MobChanged(fighter.id, -fighter.members))
    context.emit(StatusChanged(fighter.id, "taken_out"))


def _thin_mob(context: Context, mob: Fighter, damage: int) -> None:
    front = defender(context.state, mob, "physical").body
    fallen, left, marked = through_mob(front, mob.members, damage, context.state.options.stress)
    if fallen:
        context.emit(MobChanged(mob.id, -fallen, damage - left))
        if front.marked:
            context.emit(StressCleared(mob.id, "physical", tuple(sorted(front.marked))))
    if marked:
        context.emit(StressMarked(mob.id, "physical", marked, left))
    if fallen == mob.members:
        context.emit(StatusChanged(mob.id, "taken_out"))


def _mark(context: Context, roll: OpenAttack | OpenHit, target: Fighter, command: Absorb) -> None:
    state, damage = context.state, roll.damage or 0
    means = defender(state, target, roll.harm)
    for slot in sorted(command.consequences.keys() - set(means.slots)):
        free = f"Free for {roll.harm} harm: {either(means.slots) or 'none'}."
        fault = "is filled" if slot in state.consequences(target.id) else f"takes no {roll.harm} harm"
        reason = (
            f"{target.name}’s {slot} slot {fault}." if slot in target.slots else f"{target.name} has no {slot} slot."
        )
        raise Refused(f"{reason} {free}", "consequences")
    spare = command.track == "physical" and state.options.shields == "choice"
    way = means.way(damage, command.consequences, state.options, spare)
    if way is None:
        failure = Refused if command.consequences or command.track else ChoiceNeeded
        raise failure(f"No box of {target.name}’s holds that much of the {damage} damage. {_legal(state, roll)}")
    if command.track and way.marks and way.marks[0].track != command.track:
        cause = (
            "The shield takes a hit first"
            if way.marks[0].track == "shield"
            else f"The {command.track} track cannot take this hit"
        )
        raise Refused(f"{cause}. {_legal(state, roll)}", "track")

    for slot in way.slots:
        aspect, absorbed = ids.aspect(context.action, slot), min(SLOTS[slot].absorbs, damage)
        damage -= absorbed
        context.emit(ConsequenceTaken(aspect, command.consequences[slot], target.id, slot, absorbed))
        context.grant(context.aspect(aspect), roll.by or other_side(target.side), 1)
    for mark in way.marks:
        if mark.track == "shield":
            context.emit(ShieldMarked(target.id, mark.boxes, mark.absorbed))
        else:
            context.emit(StressMarked(target.id, mark.track, mark.boxes, mark.absorbed))
