"""Fate points outside a roll."""

from commands.decide.context import Context
from events.commands.points import Compel, FatePoint
from events.errors import Refused
from events.ids import AspectId
from events.story.points import Compelled
from projections.queries.points import is_paid_points
from projections.state import Fighter


def compel(context: Context, command: Compel) -> None:
    fighter, aspect = context.fighter(command.fighter), context.aspect(command.aspect)
    check_compellable(context, fighter)
    settle_compel(context, fighter, aspect.id, aspect.text, command.accept, command.text)


def check_compellable(context: Context, fighter: Fighter) -> None:
    if not is_paid_points(fighter, context.rules):
        raise Refused(f"{fighter.name} is no player character, and has no fate points to be compelled with.", "fighter")


def settle_compel(
    context: Context,
    fighter: Fighter,
    aspect: AspectId,
    text: str,
    accept: bool,
    complication: str,
    offered: bool = False,
) -> None:
    context.emit(Compelled(aspect, text, fighter.id, accept, complication, offered))
    advice = " Refusing a compel costs one, so it must be accepted."
    context.pay(fighter.id, 1 if accept else -1, "compel", advice, "accept")


def fate_point(context: Context, command: FatePoint) -> None:
    if command.change == 0:
        raise Refused("Give a change other than 0.", "change")
    context.pay(command.fighter, command.change, "table")
