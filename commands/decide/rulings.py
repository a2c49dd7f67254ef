"""The GM's rulings, which set anything directly."""

from commands.decide import consequences
from commands.decide.context import Context
from commands.decide.harm import take_out
from commands.decide.zones import relocate
from events import ids
from events.commands.rulings import (
    Ruling,
    SetBoosts,
    SetBox,
    SetInvokes,
    SetMob,
    SetPoints,
    SetSlot,
    SetStatus,
    SetZone,
)
from events.errors import Refused
from events.story.aspects import BoostsChanged
from events.story.foes import MobChanged
from events.story.harm import StressCleared, StressMarked
from events.story.points import PointsChanged, PoolChanged
from events.story.roster import StatusChanged
from events.story.rulings import RulingMade
from projections.fighter import Fighter
from projections.words import either
from rules.skills import folded


def _rule(context: Context, command: Ruling) -> Fighter:
    fighter = context.fighter(command.fighter)
    context.emit(RulingMade(fighter.id, command.reason))
    return fighter


def set_box(context: Context, command: SetBox) -> None:
    fighter = _rule(context, command)
    name = next((each for each in fighter.tracks if folded(each) == folded(command.track)), None)
    if name is None:
        raise Refused(f"{fighter.name} has no {command.track} track. Choose {either(fighter.tracks)}.", "track")
    track = fighter.tracks[name]
    if command.box > track.size:
        raise Refused(f"{fighter.name}’s {name} track has no box {command.box}: it has {track.size}.", "box")
    if command.marked != (command.box in track.marked):
        context.emit((StressMarked if command.marked else StressCleared)(fighter.id, name, (command.box,)))


def set_slot(context: Context, command: SetSlot) -> None:
    fighter = _rule(context, command)
    slot = consequences.slot_of(fighter, command.slot, "slot")
    old = context.state.consequences(fighter.id).get(slot)
    if old and command.name and context.rules.rewording_keeps_the_aspect:
        consequences.reword(context, old, command.name)
        return
    if old:
        consequences.clear(context, old)
    if command.name:
        carried, ruled = bool(old and not old.taken_in), context.rules.rulings_earn_no_concession
        new = consequences.take(context, fighter, slot, command.name, carried=carried, ruled=ruled)
        for holder, count in sorted(old.invokes.items()) if old else ():
            context.grant(new, holder, count)


def set_points(context: Context, command: SetPoints) -> None:
    if command.fighter == ids.GM:
        context.emit(RulingMade(None, command.reason), PoolChanged(command.points - context.state.pool, "ruling"))
    else:
        fighter = _rule(context, command)
        context.emit(PointsChanged(fighter.id, command.points - fighter.points, "ruling"))


def set_boosts(context: Context, command: SetBoosts) -> None:
    fighter = _rule(context, command)
    context.emit(BoostsChanged(fighter.id, command.boosts - fighter.boosts))


def set_invokes(context: Context, command: SetInvokes) -> None:
    fighter, aspect = _rule(context, command), context.aspect(command.aspect)
    change = command.free_invokes - aspect.free_for(fighter)
    own = max(change, -aspect.invokes.get(fighter.id, 0))
    context.grant(aspect, fighter.id, own)
    context.grant(aspect, fighter.side, change - own)


def set_mob(context: Context, command: SetMob) -> None:
    fighter = _rule(context, command)
    if not fighter.nameless:
        raise Refused(f"{fighter.name} is not a mob.", "fighter")
    context.emit(MobChanged(fighter.id, command.size - fighter.members))
    if bool(command.size) == (fighter.status == "taken_out"):
        context.emit(StatusChanged(fighter.id, "active" if command.size else "taken_out"))


def set_status(context: Context, command: SetStatus) -> None:
    fighter = context.present(_rule(context, command).id)
    if command.status == "taken_out":
        take_out(context, fighter)
    elif fighter.wiped_out:
        raise Refused(f"Nobody is left of {fighter.name}. Set the mob’s size instead.", "status")
    else:
        context.emit(StatusChanged(fighter.id, command.status))


def set_zone(context: Context, command: SetZone) -> None:
    fighter = context.present(_rule(context, command).id)
    relocate(context, fighter, context.zone(command.zone).id if command.zone else None)
