"""Aspects and fate points outside a roll, and narration."""

from commands.decide.context import Context
from events import ids
from events.commands.scene import AddAspect, Compel, FatePoint, HandOver, Narrate, RemoveAspect
from events.errors import Refused
from events.story.aspect import AspectCreated, AspectRemoved, Compelled
from events.story.campaign import Narrated, SecretHidden
from events.story.fighter import BoostsChanged
from projections.queries.aspects import free_holder


def add(context: Context, command: AddAspect) -> None:
    aspect = ids.aspect(context.action)
    fighter = command.on if command.on in context.state.fighters else None
    zone = context.zone(command.on).id if command.on and not fighter else None
    if command.free_invokes and command.holder is None:
        raise Refused("Say who holds the free invokes.", "holder")
    if command.holder not in (None, "players", "opposition"):
        context.fighter(command.holder)
    if command.hidden:
        context.emit(SecretHidden(aspect))
    context.emit(AspectCreated(aspect, command.name, "situation", fighter, zone))
    context.grant(context.aspect(aspect), command.holder or "", command.free_invokes)


def remove(context: Context, command: RemoveAspect) -> None:
    aspect = context.aspect(command.aspect)
    if aspect.sort != "situation":
        instead = "Treat it, or have the GM clear its slot." if aspect.slot else "Edit the sheet instead."
        raise Refused(f"“{aspect.text}” is not a situation aspect. {instead}", "aspect")
    context.emit(AspectRemoved(aspect.id, aspect.text))


def hand_over(context: Context, command: HandOver) -> None:
    giver, taker = context.fighter(command.by), context.able(command.to)
    if command.boost == (command.aspect is not None):
        raise Refused("Hand over a free invoke on an aspect, or else a boost.", "aspect")
    if giver.id == taker.id:
        raise Refused("Choose someone else to hand it to.", "to")
    if command.aspect is None:
        if not giver.boosts:
            raise Refused(f"{giver.name} has no boost to hand over.")
        context.emit(BoostsChanged(giver.id, -1), BoostsChanged(taker.id, 1))
        return
    aspect = context.aspect(command.aspect)
    holder = free_holder(aspect, giver)
    if holder is None:
        raise Refused(f"{giver.name} has no free invoke on “{aspect.text}”.", "aspect")
    context.grant(aspect, holder, -1)
    context.grant(aspect, taker.id, 1)


def compel(context: Context, command: Compel) -> None:
    fighter, aspect = context.fighter(command.fighter), context.aspect(command.aspect)
    context.emit(Compelled(aspect.id, aspect.text, fighter.id, command.accept, command.text))
    try:
        context.pay(fighter.id, 1 if command.accept else -1, "compel")
    except Refused as refusal:
        raise Refused(f"{refusal} Refusing a compel costs one, so it must be accepted.", "accept") from None


def fate_point(context: Context, command: FatePoint) -> None:
    if command.change == 0:
        raise Refused("Give a change other than 0.", "change")
    context.pay(command.fighter, command.change, "table")


def narrate(context: Context, command: Narrate) -> None:
    if not command.text:
        raise Refused("Write something to add to the story.", "text")
    if command.hidden:
        context.emit(SecretHidden(ids.note(context.action)))
    context.emit(Narrated(ids.note(context.action), command.text))
