"""Absorbing a hit: with boxes, consequences, members of a mob, or by being taken out."""

from collections.abc import Iterable

from commands.decide.consequences import take, wording
from commands.decide.context import CANCEL_IT, Context
from events.commands.harm import Absorb
from events.errors import ChoiceNeeded, Refused
from events.ids import AspectId
from events.story.aspects import AspectRemoved
from events.story.foes import MobChanged
from events.story.harm import StressCleared, StressMarked
from events.story.rolls import RollEnded
from events.story.roster import Dismounted, StatusChanged
from events.story.shields import ShieldMarked
from events.values import other_side
from projections.fighter import Fighter
from projections.open_rolls import OpenAttack, OpenHit
from projections.queries.harm import defender_in, describe, hit_on_mob, replaceable_aspects, slot_named, ways
from projections.words import either
from rules.absorption import Mark
from rules.skills import folded

_WAYS_LISTED = 6


def _legal_ways(context: Context, roll: OpenAttack | OpenHit) -> str:
    """Return a sentence that lists the legal ways to absorb the hit."""
    found = [
        describe(way, context.state.options.stress) for way in ways(context.state, roll, context.rules)[:_WAYS_LISTED]
    ]
    return f"The legal ways: {'; '.join(found)}; or be taken out." if found else "The only way left is to be taken out."


def absorb(context: Context, command: Absorb) -> None:
    roll = context.landed(command.attack)
    target = context.active(roll.target, CANCEL_IT)
    if command.replaces:
        _replace_aspect(context, target, command.replaces, command.consequences)
    if command.taken_out:
        if command.consequences or command.track:
            raise Refused("A fighter who is taken out takes no consequence and marks no box.")
        take_out(context, target)
    elif target.nameless:
        if command.consequences:
            raise Refused(f"Nameless foes such as {target.name} have no consequence slots.", "consequences")
        _absorb_with_mob(context, target, roll)
    else:
        _mark(context, roll, target, command)
    context.emit(RollEnded(roll.id))


def take_out(context: Context, fighter: Fighter) -> None:
    if fighter.members:
        context.emit(MobChanged(fighter.id, -fighter.members))
    context.emit(StatusChanged(fighter.id, "taken_out"))
    if context.rules.crews_ride_along:
        context.emit(*(Dismounted(each, fighter.id) for each in fighter.crew))


def _replace_aspect(context: Context, fighter: Fighter, aspect_id: AspectId, slots: Iterable[str]) -> None:
    """Remove the aspect that an extreme consequence replaces."""
    aspect, others = context.aspect(aspect_id), replaceable_aspects(context.state, fighter)
    if "extreme" not in map(folded, slots):
        raise Refused("Only an extreme consequence replaces an aspect.", "replaces")
    if aspect not in others:
        raise Refused(f"It replaces one of {fighter.name}’s own aspects, but not the first.", "replaces")
    context.emit(AspectRemoved(aspect.id, aspect.text))


def _absorb_with_mob(context: Context, mob: Fighter, roll: OpenAttack | OpenHit) -> None:
    damage = roll.damage or 0
    fallen, mark = hit_on_mob(context.state, mob, defender_in(context.state, roll), damage)
    if fallen:
        context.emit(MobChanged(mob.id, -fallen, damage - (mark.absorbed if mark else 0)))
        for name in ("physical", "shield"):  # the next steps up unhurt
            if name in mob.tracks and (marked := mob.tracks[name].marked):
                context.emit(StressCleared(mob.id, name, tuple(sorted(marked))))
    if mark:
        context.emit(_marking(mob, mark))
    if fallen == mob.members:
        context.emit(StatusChanged(mob.id, "taken_out"))


def _marking(fighter: Fighter, mark: Mark) -> ShieldMarked | StressMarked:
    if mark.track == "shield":
        return ShieldMarked(fighter.id, mark.boxes, mark.absorbed, mark.against_shields)
    return StressMarked(fighter.id, mark.track, mark.boxes, mark.absorbed)


def _mark(context: Context, roll: OpenAttack | OpenHit, target: Fighter, command: Absorb) -> None:
    state, damage = context.state, roll.damage or 0
    reserves = defender_in(state, roll, context.rules)
    named = {slot_named(target, slot): text for slot, text in command.consequences.items()}
    for slot in sorted(named.keys() - reserves.slots.keys()):
        free = f"Free for {roll.harm} harm: {either(reserves.slots) or 'none'}."
        fault = "is filled" if slot in state.consequences(target.id) else f"takes no {roll.harm} harm"
        reason = (
            f"{target.name}’s {slot} slot {fault}." if slot in target.slots else f"{target.name} has no {slot} slot."
        )
        raise Refused(f"{reason} {free}", "consequences")
    spare = command.track == "physical" and state.options.shields == "choice"
    way = reserves.way(damage, named, state.options, spare)
    if way is None:
        failure = Refused if command.consequences or command.track else ChoiceNeeded
        lacking = (
            f"{target.name} has too few boxes for"
            if state.options.stress == "points"
            else f"No box of {target.name}’s holds"
        )
        raise failure(f"{lacking} that much of the {damage} damage.", advice=_legal_ways(context, roll))
    if command.track and way.marks and way.marks[0].track != command.track:
        cause = (
            "The shield takes a hit first"
            if way.marks[0].track == "shield"
            else f"The {command.track} track cannot take this hit"
        )
        raise Refused(f"{cause}.", "track", advice=_legal_ways(context, roll))

    for slot in way.slots:
        absorbed = min(reserves.slots[slot].absorbs, damage)
        damage -= absorbed
        taken = take(context, target, slot, wording(target, slot, named[slot]), absorbed)
        context.grant(taken, roll.by or other_side(target.side), 1)
    for mark in way.marks:
        context.emit(_marking(target, mark))
