"""Fighters joining, changing and leaving."""

import msgspec

from commands.decide.context import Context
from commands.decide.numbering import come_into_sight, name_for, namesake
from commands.decide.sheets import PLAYER_REFRESH, resize, write_sheet
from commands.decide.turns import pass_turn, placed
from commands.request.parsing import changed_join
from events import ids
from events.commands.roster import Edit, Enter, Join, Leave, Retire
from events.errors import Refused
from events.ids import FighterId
from events.story.points import PointsChanged, PoolChanged
from events.story.roster import (
    FighterEntered,
    FighterJoined,
    FighterLeft,
    FighterRenamed,
    FighterRetired,
    SideChanged,
    StatusChanged,
)
from events.story.turns import OrderSet, TurnBegan
from projections.queries.roster import as_join
from projections.state import Fighter

MAX_FIGHTERS = 200  # in one encounter
MAX_ROSTER = 1000


def join(context: Context, command: Join) -> None:
    state, known = context.state, namesake(context.state, command.name)
    if known and not known.nameless and not command.mob and known.side == command.side:
        if state.fight is None:
            raise Refused(f"{known.name} is already on the roster. Edit their sheet instead.", "name")
        if known.encounter != state.fight.id or (known.side == "players" and known.id not in state.fight.order):
            # They come back, consequences and all, with whatever the command does not mention.
            given = {name: value for name, value in msgspec.to_builtins(command).items() if name not in ("do", "name")}
            _rewrite(context, known, changed_join(as_join(state, known), given | {"hidden": command.hidden}))
            bring_in(context, context.fighter(known.id))
            return
    if len(state.fighters) >= MAX_ROSTER:
        raise Refused(f"A roster holds at most {MAX_ROSTER:,} fighters. Retire some first.")
    if command.mob and command.mob.size < 1:
        raise Refused("A mob needs at least one member.", "mob")
    fighter_id, name = ids.fighter(context.action), name_for(context, command)
    _set_secrecy(context, fighter_id, command)
    context.emit(FighterJoined(fighter_id, name, command.side, numbered=name != command.name))
    write_sheet(context, context.fighter(fighter_id), command)
    usual = PLAYER_REFRESH if command.side == "players" and command.refresh is None else command.refresh or 0
    if points := usual if command.fate_points is None else command.fate_points:
        context.emit(PointsChanged(fighter_id, points, "start"))
    if state.fight:
        bring_in(context, context.fighter(fighter_id))


def _set_secrecy(context: Context, fighter_id: FighterId, wanted: Join) -> None:
    context.set_hidden(fighter_id, wanted.hidden)
    context.set_hidden(ids.sheet(fighter_id), wanted.sheet_hidden)


def bring_in(context: Context, *fighters: Fighter) -> None:
    fight = context.fight
    order = fight.order
    if len(order) + len(fighters) > MAX_FIGHTERS:
        raise Refused(f"An encounter holds at most {MAX_FIGHTERS} fighters. Use mobs for crowds.")
    for fighter in fighters:
        context.emit(FighterEntered(fighter.id, fight.id))
        resize(context, fighter, fighter.quality, new_rules=True)
        order = placed(context.state, order, fighter)
    if players := sum(each.side == "players" and each.encounter != fight.id for each in fighters):
        context.emit(PoolChanged(players, "start"))
    if fighters:
        context.emit(OrderSet(order))


def edit(context: Context, command: Edit) -> None:
    fighter = context.fighter(command.fighter)
    _rewrite(context, fighter, changed_join(as_join(context.state, fighter), command.set))
    fight, edited = context.state.fight, context.fighter(fighter.id)
    if fight and fighter.id in fight.order and fight.passed_to is None and edited.sheet.skills != fighter.sheet.skills:
        rest = tuple(each for each in fight.order if each != fighter.id)
        moved = placed(context.state, rest, edited)
        if moved != placed(context.state, rest, fighter):
            context.emit(OrderSet(moved))


def _rewrite(context: Context, fighter: Fighter, wanted: Join) -> None:
    revealed = fighter.id in context.state.hidden and not wanted.hidden
    _set_secrecy(context, fighter.id, wanted)
    if revealed and wanted.name == fighter.name:
        come_into_sight(context, fighter)
    if wanted.name != fighter.name:
        if (other := namesake(context.state, wanted.name)) and other.id != fighter.id:
            raise Refused(f"There is already a fighter named {other.name}.", "name")
        context.emit(FighterRenamed(fighter.id, wanted.name))
    if wanted.side != fighter.side:
        context.emit(SideChanged(fighter.id, wanted.side))
    write_sheet(context, fighter, wanted)
    if fighter.nameless and not fighter.members and context.fighter(fighter.id).members:
        context.emit(StatusChanged(fighter.id, "active"))
    if wanted.fate_points is not None and wanted.fate_points != fighter.points:
        context.emit(PointsChanged(fighter.id, wanted.fate_points - fighter.points, "ruling"))


def enter(context: Context, command: Enter) -> None:
    fighter = context.fighter(command.fighter)
    if fighter.id in context.fight.order:
        raise Refused(f"{fighter.name} is already in this encounter.", "fighter")
    check_standing(fighter)
    bring_in(context, fighter)


def check_standing(fighter: Fighter) -> None:
    if fighter.nameless and not fighter.members:
        raise Refused(f"Nobody is left of {fighter.name}. Add a new mob instead.")


def leave(context: Context, command: Leave) -> None:
    fighter = context.present(command.fighter)
    context.no_open_rolls("they leave", fighter)
    fight = context.fight
    context.emit(FighterLeft(fighter.id))
    rest = tuple(each for each in fight.order if each != fighter.id)
    if fight.turn == fighter.id and not any(context.fighter(each).active for each in rest):
        context.emit(TurnBegan(None))
    elif fight.passed_to == fighter.id or (fight.turn == fighter.id and not context.fighter(rest[0]).active):
        pass_turn(context, leaving=fighter)
    context.emit(OrderSet(rest))


def retire(context: Context, command: Retire) -> None:
    fighter = context.fighter(command.fighter)
    context.no_open_rolls("they retire", fighter)
    if context.state.fight and fighter.id in context.state.fight.order:
        raise Refused(f"{fighter.name} is in the open encounter. Have them leave it first.")
    context.emit(FighterRetired(fighter.id))
