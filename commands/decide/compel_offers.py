"""Compels that are offered, and wait for an answer."""

from commands.decide.context import Context
from commands.decide.points import check_compellable, settle_compel
from events.commands.points import AnswerCompel, OfferCompel, WithdrawCompel
from events.errors import Refused
from events.ids import FighterId
from events.story.points import CompelDropped, CompelOffered, DropReason
from projections.state import CompelOffer, State


def offer_compel(context: Context, command: OfferCompel) -> None:
    state, fighter, aspect = context.state, context.fighter(command.fighter), context.aspect(command.aspect)
    check_compellable(context, fighter)
    proposer = context.fighter(command.by) if command.by else None
    if proposer and proposer.role != "pc":
        raise Refused(f"{proposer.name} is no player character. Leave `by` out for a compel of the GM’s.", "by")
    if waiting := state.compels.get(fighter.id):
        if not _may_be_secret(state, waiting):
            raise Refused(f"{fighter.name} has a compel to answer already.", "fighter")
        drop(context, fighter.id, "withdrawn")  # a refusal would give it away
    context.emit(CompelOffered(aspect.id, aspect.text, fighter.id, command.text, command.by))
    if proposer and proposer.id != fighter.id:
        context.pay(proposer.id, -1, "compel", " Compelling someone else costs one.", "by")


def _may_be_secret(state: State, offer: CompelOffer) -> bool:
    """An aspect that has left play may have been on a hidden sheet."""
    aspect = state.aspects.get(offer.aspect)
    if aspect is None:
        return offer.by is None
    return aspect.id in state.hidden or aspect.fighter in state.hidden or state.hidden_by_sheet(aspect)


def _offer_to(context: Context, fighter: FighterId) -> CompelOffer:
    offer = context.state.compels.get(fighter)
    if offer is None or not context.sees_aspect(offer.aspect):
        raise Refused(f"No compel is on offer to {context.fighter(fighter).name}.", "fighter")
    return offer


def answer_compel(context: Context, command: AnswerCompel) -> None:
    offer, fighter = _offer_to(context, command.fighter), context.fighter(command.fighter)
    if offer.by == fighter.id and not command.accept:
        drop(context, fighter.id, "declined")  # by the GM, which is free
    else:
        check_compellable(context, fighter)
        settle_compel(context, fighter, offer.aspect, offer.text, command.accept, offer.complication, offered=True)


def withdraw_compel(context: Context, command: WithdrawCompel) -> None:
    drop(context, _offer_to(context, command.fighter).fighter, "withdrawn")


def drop(context: Context, fighter: FighterId, why: DropReason) -> None:
    """End the offer to a fighter, if there is one, and give back the point that it cost."""
    if offer := context.state.compels.get(fighter):
        context.emit(CompelDropped(offer.aspect, offer.text, fighter, why))
        if offer.by and offer.by != fighter and offer.by in context.state.fighters:
            context.pay(offer.by, 1, "returned")


def lapse_at_close(context: Context) -> None:
    for fighter in context.state.compels:
        drop(context, fighter, "lapsed")


def lapse_before_refresh(context: Context) -> None:
    """Give paid points back first, or they would come on top of the refresh."""
    for offer in context.state.compels.values():
        if offer.by not in (None, offer.fighter):
            drop(context, offer.fighter, "lapsed")
