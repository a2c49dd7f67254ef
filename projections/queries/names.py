"""Finding a thing by the name that someone typed."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from events import ids
from events.errors import Refused
from events.ids import AspectId, FighterId, ZoneId
from events.shapes import declared
from projections.state import Aspect, State
from projections.words import either
from rules.skills import folded

_LISTED = 12


def choose_from(names: Iterable[str]) -> str:
    listed = list(names)
    return f" Choose {either(listed[:_LISTED])}{'…' if len(listed) > _LISTED else '.'}" if listed else ""


def _names(state: State, sort: Any) -> dict[str, str]:
    """By id. Things of a new sort are found in whichever table of the state has their ids for keys."""
    if sort is FighterId:
        return {fighter.id: fighter.name for fighter in (*state.lineup, *state.fighters.values())}
    if sort is ZoneId:
        return {zone.id: zone.name for zone in state.fight.zones.values()} if state.fight else {}
    table = next(each.name for each in declared(State) if each.shape.key and each.shape.key.type is sort)
    return {key: thing.name for key, thing in getattr(state, table).items()}


def look_up(state: State, sorts: Sequence[Any], wanted: str, field: str, words: Sequence[str] = ()) -> str:
    """The id of a thing of one of these sorts. An id is taken as it is, and so is any of `words` that names nothing."""
    if wanted in words or (FighterId in sorts and wanted in state.fighters):
        return wanted
    names = {key: name for sort in sorts for key, name in _names(state, sort).items()}
    if wanted in names:
        return wanted
    sought = folded(wanted)
    if found := next((key for key, name in names.items() if folded(name) == sought), None):
        return found
    if sought in words:
        return sought
    nouns = either(sort.__name__.removesuffix("Id").lower() for sort in sorts)
    raise Refused(f"There is no {nouns} named “{wanted}”.{choose_from(names.values())}", field)


def fighter_id(state: State, name: str, field: str = "fighter") -> FighterId:
    return FighterId(look_up(state, [FighterId], name, field))


def aspects_named(state: State, text: str) -> list[Aspect]:
    if ids.is_aspect(text) and text in state.aspects:
        return [state.aspects[text]]
    sought = folded(text)
    return [aspect for aspect in state.aspects.values() if folded(aspect.text) == sought]


def aspect_id(state: State, text: str, user: FighterId | None, near: Collection[FighterId | None] = ()) -> AspectId:
    """Of aspects that read the same: one with a free invoke for the user, then one on a fighter involved."""
    found = aspects_named(state, text)
    if not found:
        known = choose_from(f"“{aspect.text}”" for aspect in state.aspects.values())
        raise Refused(f"There is no aspect “{text}”.{known}", "aspect")
    fighter = state.fighter(user)
    return max(
        found, key=lambda each: (bool(fighter and each.free_for(fighter)), each.fighter == user, each.fighter in near)
    ).id
