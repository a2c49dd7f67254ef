"""Binding names and defaults to ids, so that a stored command means the same however the story changes."""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from events import ids
from events.commands import Command
from events.commands.rolls import Attack, CreateAdvantage, Divide, FollowUp, Hit, Invoke
from events.commands.roster import Join
from events.commands.ruling import Secrecy, SetInvokes, SetPoints
from events.commands.scene import AddAspect, Compel, FatePoint, HandOver, MapZone, RemoveAspect
from events.errors import Refused, Stale
from events.values import Armor
from projections.queries.names import choose_from, fighter_id, fighter_names, find_named
from projections.state import Aspect, OpenRoll, State
from projections.words import either
from rules.skills import folded

_FIGHTER_FIELDS = {"by", "target", "fighter", "opponent", "into", "to", "sheet", "holder"}
_FIGHTER_LISTS = {"helpers", "also", "party", "order", "fighters"}
_NOT_STORED = {"seen": None, "auto": False, "same_dice": False, "preview": False, "patch": None}
_GM_MAY_BE = {Invoke: "by", FatePoint: "fighter", SetPoints: "fighter"}

C = TypeVar("C", bound=Command)


def _zone_names(state: State) -> dict[str, str]:
    return {zone.id: zone.name for zone in state.fight.zones.values()} if state.fight else {}


def _zone_id(state: State, name: str, field: str) -> str:
    names = _zone_names(state)
    if found := find_named(names, name):
        return found
    raise Refused(f"There is no zone named “{name}”.{choose_from(names.values())}", field)


def _place_id(state: State, name: str) -> str:
    if found := find_named(fighter_names(state) | _zone_names(state), name):
        return found
    raise Refused(f"There is no fighter or zone named “{name}”.", "on")


def _aspects_named(state: State, text: str) -> list[Aspect]:
    if text in state.aspects:
        return [state.aspects[text]]
    sought = folded(text)
    return [aspect for aspect in state.aspects.values() if folded(aspect.text) == sought]


def _aspect_id(state: State, text: str, user: str | None, near: Iterable[str | None] = ()) -> str:
    """Of aspects that read the same: one with a free invoke for the user, then one on a fighter involved."""
    found = _aspects_named(state, text)
    if not found:
        known = choose_from(f"“{aspect.text}”" for aspect in state.aspects.values())
        raise Refused(f"There is no aspect “{text}”.{known}", "aspect")
    fighter, involved = state.fighters.get(user or ""), set(near)
    return max(
        found,
        key=lambda each: (bool(fighter and each.free_for(fighter)), each.fighter == user, each.fighter in involved),
    ).id


def _roll(state: State, named: str | None, preferred: str | None) -> OpenRoll:
    if named:
        if named not in state.open_rolls:
            raise (Stale if ids.is_action(ids.opener(named)) else Refused)("That roll is not open.", "attack")
        return state.open_rolls[named]
    if preferred in state.open_rolls:
        return state.open_rolls[preferred]
    if not state.open_rolls:
        raise Refused("No attack or roll is open.", "attack")
    if len(state.open_rolls) > 1:
        raise Refused(f"Several rolls are open. Say which with `attack`: {either(list(state.open_rolls))}.", "attack")
    return next(iter(state.open_rolls.values()))


def _helps(state: State, roll: OpenRoll, by: str, named: str | None) -> str:
    """By default an invoke is for one's own roll, or else for one's own side."""
    defender = roll.defense.fighter if roll.defense else ids.DIFFICULTY
    if named:
        wanted = named if named == ids.DIFFICULTY else fighter_id(state, named, "for")
        return defender if wanted == roll.target else wanted
    if by == roll.by:
        return by
    side = state.fighters[by].side if by in state.fighters else "opposition"
    actor, target = state.fighters.get(roll.by or ""), state.fighters.get(roll.target or "")
    if by in (defender, roll.target) or actor is None or side != actor.side or (target and side == target.side):
        return defender
    return actor.id


def bind(state: State, command: C, roll: str | None = None) -> C:
    """`roll` is the roll that a step belongs to if it names none."""
    bound: dict[str, Any] = {}
    for name, wire in zip(command.__struct_fields__, command.__struct_encode_fields__, strict=True):
        value = getattr(command, name)
        if not value and value != 0:
            continue
        if name in _NOT_STORED:
            bound[name] = _NOT_STORED[name]
        elif name in _FIGHTER_FIELDS:
            bound[name] = _holder(state, command, name, value)
        elif name in _FIGHTER_LISTS:
            bound[name] = tuple(dict.fromkeys(fighter_id(state, each, wire) for each in value))
        elif name == "zone":
            bound[name] = _zone_id(state, value, name)
        elif name == "on":
            bound[name] = _place_id(state, value)
    command = replace(command, **bound)
    return replace(command, **_defaults(state, command, roll))


def _holder(state: State, command: Command, field: str, name: str) -> str:
    """A fighter, or where the command allows it, the GM or a whole side."""
    others = [ids.GM] if _GM_MAY_BE.get(type(command)) == field else []
    if isinstance(command, AddAspect):
        others = ["players", "opposition"]
    if name in others or (folded(name) in others and not find_named(fighter_names(state), name)):
        return folded(name)
    return fighter_id(state, name, field)


def _defaults(state: State, command: Command, preferred: str | None) -> dict[str, Any]:
    bound: dict[str, Any] = {}
    if isinstance(command, FollowUp):
        roll = _roll(state, command.attack, preferred)
        bound["attack"] = roll.id
    match command:
        case Invoke():
            bound["helps"] = _helps(state, roll, command.by, command.helps)
            if command.aspect:
                bound["aspect"] = _aspect_id(state, command.aspect, command.by, (roll.by, roll.target))
        case Divide():
            bound["shares"] = {fighter_id(state, name, "shares"): share for name, share in command.shares.items()}
        case Attack(harm=None) | Hit(harm=None):
            bound["harm"] = state.fight.conflict if state.fight else "physical"
        case CreateAdvantage():
            existing = [
                each for each in _aspects_named(state, command.aspect) if command.on in (None, each.fighter, each.zone)
            ]
            if not existing and ids.is_aspect(command.aspect):
                raise Refused("That aspect is not in play at this point.", "aspect")
            bound["aspect"] = existing[0].id if existing else command.aspect
        case Join() if command.armor == Armor():
            bound["armor"] = None
        case MapZone():
            bound["neighbours"] = tuple(
                dict.fromkeys(_zone_id(state, each, "neighbours") for each in command.neighbours)
            )
        case HandOver(aspect=str(text)):
            bound["aspect"] = _aspect_id(state, text, command.by)
        case Compel() | SetInvokes():
            bound["aspect"] = _aspect_id(state, command.aspect, command.fighter)
        case RemoveAspect(aspect=text) | Secrecy(aspect=str(text)):
            bound["aspect"] = _aspect_id(state, text, None)
        case Secrecy(note=str(note)) if ids.is_action(note):
            bound["note"] = ids.note(note)
    return bound
