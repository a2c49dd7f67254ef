"""Fate points outside a roll."""

from commands.decide.context import Context
from events.commands.points import Compel, FatePoint
from events.errors import Refused
from events.story.points import Compelled
from projections.queries.points import is_paid_points


def compel(context: Context, command: Compel) -> None:
    fighter, aspect = context.fighter(command.fighter), context.aspect(command.aspect)
    if not is_paid_points(fighter, context.rules):
        raise Refused(f"{fighter.name} is no player character, and has no fate points to be compelled with.", "fighter")
    context.emit(Compelled(aspect.id, aspect.text, fighter.id, command.accept, command.text))
    advice = " Refusing a compel costs one, so it must be accepted."
    context.pay(fighter.id, 1 if command.accept else -1, "compel", advice, "accept")


def fate_point(context: Context, command: FatePoint) -> None:
    if command.change == 0:
        raise Refused("Give a change other than 0.", "change")
    context.pay(command.fighter, command.change, "table")
