"""The order of turns, and passing the turn along it."""

from commands.decide import countdowns
from commands.decide.context import Context
from commands.decide.efforts import take_action
from events.commands.turns import FullDefense, GiveTurn, NextExchange, NextTurn, Reorder
from events.errors import Refused
from events.ids import FighterId
from events.story.turns import ExchangeBegan, GuardLowered, GuardRaised, OrderSet, TurnBegan, TurnEnded
from projections.queries.turns import still_to_go
from projections.state import Fighter, State
from rules import skills


def placed(state: State, order: tuple[FighterId, ...], newcomer: Fighter) -> tuple[FighterId, ...]:
    """Ahead of the first who is slower, so the GM's own reordering is kept."""
    fight = state.fight
    if fight is None or fight.options.turn_order == "elective":
        return (*order, newcomer.id)

    def speed(fighter: Fighter) -> tuple[int, ...]:
        return skills.initiative(fighter.sheet.skills, fight.preset, fight.conflict == "mental")

    own = speed(newcomer)
    index = next((index for index, other in enumerate(order) if speed(state.fighters[other]) < own), len(order))
    return (*order[:index], newcomer.id, *order[index:])


def begin_turn(context: Context, fighter: Fighter | None) -> None:
    context.emit(TurnBegan(fighter.id if fighter else None))
    if fighter and context.fighter(fighter.id).guard is not None:
        context.emit(GuardLowered(fighter.id))


def start_exchange(context: Context) -> None:
    context.emit(ExchangeBegan())
    countdowns.on_new_exchange(context)


def _new_exchange(context: Context, first: Fighter | None) -> None:
    start_exchange(context)
    begin_turn(context, first)


def pass_turn(context: Context, leaving: Fighter | None = None, to: Fighter | None = None) -> None:
    waiting = still_to_go(context.state)
    if waiting:
        begin_turn(context, to or waiting[0])
    else:
        able = (each for each in context.state.lineup if each.active and (leaving is None or each.id != leaving.id))
        _new_exchange(context, to or next(able, None))


def next_turn(context: Context, command: NextTurn) -> None:
    fight = context.fight
    if not any(each.active for each in context.state.lineup):
        raise Refused("Nobody is left to take a turn. Add a fighter, or close the encounter.")
    to = context.active(command.to) if command.to else None
    waiting = still_to_go(context.state)
    if to and waiting and to not in waiting:
        skipped = next(filter(context.sees, waiting), waiting[0])
        raise Refused(f"{to.name} has had a turn in this exchange. {context.name(skipped)} has not.", "to")
    assert fight.turn, "someone is left"
    context.emit(TurnEnded(fight.turn))
    pass_turn(context, to=to)


def next_exchange(context: Context, command: NextExchange) -> None:
    end_exchange(context)


def end_exchange(context: Context, first: Fighter | None = None) -> None:
    """The turns not yet taken count as having passed."""
    exchange, able = context.fight.exchange, [each for each in context.state.lineup if each.active]
    for fighter in able:
        if not fighter.had_turn and fighter.struck_since_turn:
            context.emit(TurnEnded(fighter.id))
        if fighter.guard is not None and fighter.guard < exchange:
            context.emit(GuardLowered(fighter.id))
    _new_exchange(context, first or next(iter(able), None))


def give_turn(context: Context, command: GiveTurn) -> None:
    begin_turn(context, context.active(command.to))


def reorder(context: Context, command: Reorder) -> None:
    """Those not named keep their order, behind those named."""
    named = tuple(context.present(each).id for each in command.order)
    context.emit(OrderSet((*named, *(each for each in context.fight.order if each not in named))))


def full_defense(context: Context, command: FullDefense) -> None:
    fighter = context.active(command.by)
    take_action(context, fighter)
    context.emit(GuardRaised(fighter.id, context.fight.exchange))
