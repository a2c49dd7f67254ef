"""Aspects and free invokes outside a roll."""

from commands.decide.context import Context
from events import ids
from events.commands.aspects import AddAspect, HandOver, KeepAspect, NameBoost, RemoveAspect
from events.errors import Refused
from events.ids import AspectId, FighterId
from events.story.aspects import AspectCreated, AspectKept, AspectRemoved, BoostNamed, BoostsChanged
from events.story.secrets import SecretHidden
from projections.queries.aspects import boost_to_spend, free_holder
from projections.state import Aspect


def add_aspect(context: Context, command: AddAspect) -> None:
    aspect = ids.aspect(context.action)
    fighter = FighterId(command.on) if command.on and command.on in context.state.fighters else None
    zone = context.zone(command.on).id if command.on and not fighter else None
    if command.free_invokes and command.holder is None:
        raise Refused("Say who holds the free invokes.", "holder")
    if command.holder not in (None, "players", "opposition"):
        context.fighter(command.holder)
    if command.hidden:
        context.emit(SecretHidden(aspect))
    context.emit(AspectCreated(aspect, command.name, "situation", fighter, zone, command.lasting))
    context.grant(context.aspect(aspect), command.holder or "", command.free_invokes)


def situation_aspect(context: Context, aspect_id: AspectId, field: str = "aspect") -> Aspect:
    aspect = context.aspect(aspect_id)
    if aspect.sort != "situation":
        instead = "Treat it, or have the GM clear its slot." if aspect.slot else "Edit the sheet instead."
        raise Refused(f"“{aspect.text}” is not a situation aspect. {instead}", field)
    return aspect


def remove_aspect(context: Context, command: RemoveAspect) -> None:
    aspect = situation_aspect(context, command.aspect)
    context.emit(AspectRemoved(aspect.id, aspect.text))


def keep_aspect(context: Context, command: KeepAspect) -> None:
    aspect = situation_aspect(context, command.aspect)
    if aspect.lasting == command.lasting:
        raise Refused(f"“{aspect.text}” already {'lasts' if aspect.lasting else 'goes at the close'}.", "lasting")
    context.emit(AspectKept(aspect.id, aspect.text, command.lasting))


def name_boost(context: Context, command: NameBoost) -> None:
    fighter = context.fighter(command.by)
    if fighter.boosts <= len(fighter.boost_names):
        raise Refused(f"{fighter.name} has no boost that still needs a name.")
    context.emit(BoostNamed(fighter.id, command.name))


def hand_over(context: Context, command: HandOver) -> None:
    giver, taker = context.fighter(command.by), context.able(command.to)
    if command.boost == (command.aspect is not None):
        raise Refused("Hand over a free invoke on an aspect, or else a boost.", "aspect")
    if giver.id == taker.id:
        raise Refused("Choose someone else to hand it to.", "to")
    if command.aspect is None:
        if not giver.boosts:
            raise Refused(f"{giver.name} has no boost to hand over.")
        name = boost_to_spend(giver, command.boost_name)
        context.emit(BoostsChanged(giver.id, -1, name), BoostsChanged(taker.id, 1, name))
        return
    aspect = context.aspect(command.aspect)
    holder = free_holder(aspect, giver)
    if holder is None:
        raise Refused(f"{giver.name} has no free invoke on “{aspect.text}”.", "aspect")
    context.grant(aspect, holder, -1)
    context.grant(aspect, taker.id, 1)
