"""Binding names to ids, so that a stored command means the same however the story changes."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from msgspec.structs import replace

from commands.request.defaults import with_defaults
from events import ids
from events.commands.base import Command
from events.errors import Refused, Stale
from events.field_markers import ByName, Trait
from events.ids import AspectId, FighterId, NoteId, RollId
from events.introspection import DeclaredField, Shape, declared, marked
from projections.open_rolls import OpenRoll
from projections.queries.name_lookup import NameLookup, aspect_id
from projections.queries.roster import namesake
from projections.state import State
from projections.words import either
from rules.editions import LATEST, Edition

C = TypeVar("C", bound=Command)

# Which aspect is meant may depend on the roll, and on the fighters.
_BOUND_LATER = {RollId: 1, AspectId: 2}


def bind(state: State, command: C, roll: RollId | None = None, rules: Edition = LATEST) -> C:
    """Return the command with ids in place of names. `roll` is the one that a follow-up is for if it names none."""
    bound: dict[str, Any] = {each.name: each.default for each in marked(type(command), Trait.UNSTORED)}
    on = next((getattr(command, each.name) for each in marked(type(command), Trait.WHERE)), None)
    near: tuple[FighterId | None, ...] = ()
    for each, named, by_name in _references(type(command)):
        value = getattr(command, each.name)
        if named.type is RollId:
            found = _roll(state, value, roll)
            bound[each.name], near = found.id, (found.by, found.target)
        elif not value:
            continue
        elif named.type is AspectId:
            user = bound.get(by_name.user or "")
            bound[each.name] = aspect_id(state, value, on, user, by_name.spends, near, rules)
        elif named.type is NoteId:
            bound[each.name] = ids.note(value) if ids.is_action(value) else value
        else:
            sorts = by_name.sorts or (named.type,)
            bound[each.name] = _each(value, NameLookup(state, sorts, each.wire, by_name.words).find)
    return with_defaults(state, replace(command, **bound), rules)


@cache
def _references(kind: type[Command]) -> list[tuple[DeclaredField, Shape, ByName]]:
    """Return each field that holds names, with the shape of one name."""
    found: list[tuple[DeclaredField, Shape, ByName]] = []
    for each in declared(kind):
        named = each.shape.key or each.shape.item or each.shape
        if by_name := named.mark(ByName):
            found.append((each, named, by_name))
    return sorted(found, key=lambda reference: _BOUND_LATER.get(reference[1].type, 0))


def _each(value: Any, find: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {find(name): part for name, part in value.items()}
    return find(value) if isinstance(value, str) else tuple(dict.fromkeys(map(find, value)))


def _roll(state: State, named: RollId | None, preferred: RollId | None) -> OpenRoll:
    rolls = state.open_rolls
    if named and named not in rolls and (against := _against(state, named, preferred)):
        return against
    if named:
        if named not in rolls:
            raise (Stale if ids.is_action(ids.opener(named)) else Refused)("That roll is not open.", "attack")
        return rolls[named]
    if preferred and preferred in rolls:
        return rolls[preferred]
    if not rolls:
        raise Refused("No attack or roll is open.", "attack")
    if len(rolls) > 1:
        raise Refused(f"Several rolls are open. Say which with `attack`: {either(rolls)}.", "attack")
    return next(iter(rolls.values()))


def _against(state: State, target: str, preferred: RollId | None) -> OpenRoll | None:
    """Find an open roll by its target's name.

    A list of commands cannot know the ids that its own attack on several targets will get.
    """
    fighter = state.fighter(target) or namesake(state, target)
    rolls = state.rolls_opened_with(preferred) if preferred else []
    return next((each for each in rolls if fighter and each.target == fighter.id), None)
