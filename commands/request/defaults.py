"""Filling in the fields whose default depends on the state, before a command is stored."""

from typing import TypeVar

from msgspec.structs import replace

from events import ids
from events.commands.attacks import Attack, Hit
from events.commands.base import Command
from events.commands.rolls import Invoke
from events.commands.roster import Edit, Join
from events.commands.tasks import CreateAdvantage
from events.errors import Malformed, Refused
from events.ids import AspectId
from events.values import Armor
from projections.matchups import weapon_of
from projections.open_rolls import OpenRoll, OpenSkillRoll
from projections.queries.name_lookup import aspects_named, fighter_id, single_aspect
from projections.state import State
from rules.editions import Edition

C = TypeVar("C", bound=Command)


def with_defaults(state: State, command: C, rules: Edition) -> C:
    """Return the command with those fields filled in. Its names must be bound already."""
    match command:
        case Invoke() if command.attack:
            return replace(command, helps=_helps(state, state.open_rolls[command.attack], command))
        case Attack():
            return replace(
                command, harm=command.harm or state.usual_harm, skill=command.skill or _weapons_skill(state, command)
            )
        case Hit(harm=None):
            return replace(command, harm=state.usual_harm)
        case CreateAdvantage():
            return replace(command, aspect=_existing(state, command, rules) or command.aspect)
        case Join() if command.armor == Armor():
            return replace(command, armor=None)
        case Edit() if command.set.get("crew"):
            crew = dict.fromkeys(fighter_id(state, each, "crew") for each in command.set["crew"])
            return replace(command, set=command.set | {"crew": list(crew)})
    return command


def _helps(state: State, roll: OpenRoll, command: Invoke) -> str:
    """Return whom an invoke is for: by default the invoker's own roll, or else their own side's."""
    by, named = command.by, command.helps
    defender = roll.defense.fighter if isinstance(roll, OpenSkillRoll) and roll.defense else ids.DIFFICULTY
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


def _existing(state: State, command: CreateAdvantage, rules: Edition) -> AspectId | None:
    found = [each for each in aspects_named(state, command.aspect) if command.on in (None, each.fighter, each.zone)]
    if not found and ids.is_aspect(command.aspect):
        raise Refused("That aspect is not in play at this point.", "aspect")
    if rules.namesake_aspects_are_told_apart:
        found = [each for each in found if each.fighter and each.fighter == command.opponent] or found
    return single_aspect(state, found, rules).id if found else None


def _weapons_skill(state: State, command: Attack) -> str:
    armed = weapon_of(state, state.fighters[command.by], command.weapon or "")
    if not (armed and armed[0].skill):
        raise Malformed("An attack needs a `skill`, unless its weapon has one.", "skill")
    return armed[0].skill
