"""What a command leaves to the state, filled in before it is stored."""

from typing import TypeVar

from msgspec.structs import replace

from events import ids
from events.commands.attacks import Attack, Hit
from events.commands.base import Command
from events.commands.rolls import Invoke
from events.commands.roster import Join
from events.commands.tasks import CreateAdvantage
from events.errors import Refused
from events.ids import AspectId
from events.values import Armor
from projections.queries.names import aspects_named, fighter_id
from projections.state import OpenRoll, Rolled, State

C = TypeVar("C", bound=Command)


def with_defaults(state: State, command: C) -> C:
    """Its names are bound already."""
    match command:
        case Invoke() if command.attack:
            return replace(command, helps=_helps(state, state.open_rolls[command.attack], command))
        case Attack(harm=None) | Hit(harm=None):
            return replace(command, harm=state.fight.conflict if state.fight else "physical")
        case CreateAdvantage():
            return replace(command, aspect=_existing(state, command) or command.aspect)
        case Join() if command.armor == Armor():
            return replace(command, armor=None)
    return command


def _helps(state: State, roll: OpenRoll, command: Invoke) -> str:
    """By default an invoke is for one's own roll, or else for one's own side."""
    by, named = command.by, command.helps
    defender = roll.defense.fighter if isinstance(roll, Rolled) and roll.defense else ids.DIFFICULTY
    if named:
        wanted = named if named == ids.DIFFICULTY else fighter_id(state, named, "for")
        return defender if wanted == roll.target else wanted
    if by == roll.by:
        return by
    side = state.fighters[by].side if by in state.fighters else "opposition"
    actor, target = state.fighter(roll.by), state.fighter(roll.target)
    if by in (defender, roll.target) or actor is None or side != actor.side or (target and side == target.side):
        return defender
    return actor.id


def _existing(state: State, command: CreateAdvantage) -> AspectId | None:
    found = [each for each in aspects_named(state, command.aspect) if command.on in (None, each.fighter, each.zone)]
    if not found and ids.is_aspect(command.aspect):
        raise Refused("That aspect is not in play at this point.", "aspect")
    return found[0].id if found else None
