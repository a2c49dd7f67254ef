"""Finding a thing by the name that someone typed."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import Any

from events import ids
from events.errors import Refused
from events.ids import AspectId, FighterId, ZoneId
from events.shapes import declared
from projections.state import Aspect, EncounterSummary, State
from projections.words import either, listed, quoted
from rules.editions import LATEST, Edition
from rules.skills import folded

_LISTED = 12


def choose_from(names: Iterable[str]) -> str:
    found = list(names)
    return f" Choose {either(found[:_LISTED])}{'…' if len(found) > _LISTED else '.'}" if found else ""


def _names(state: State, sort: Any) -> dict[str, str]:
    """By id. Things of a new sort are found in whichever table of the state has their ids for keys."""
    if sort is FighterId:
        return {fighter.id: fighter.name for fighter in (*state.lineup, *state.fighters.values())}
    if sort is ZoneId:
        return {zone.id: zone.name for zone in state.fight.zones.values()} if state.fight else {}
    table = next(each.name for each in declared(State) if each.shape.key and each.shape.key.type is sort)
    return {key: thing.name for key, thing in getattr(state, table).items()}


class Directory:
    """Things of these sorts, by name. An id is taken as it is, and so is any of `words` that names nothing."""

    def __init__(self, state: State, sorts: Sequence[Any], field: str, words: Sequence[str] = ()) -> None:
        self._state, self._sorts, self._field, self._words = state, sorts, field, words

    @cached_property
    def _by_id(self) -> dict[str, str]:
        return {key: name for sort in self._sorts for key, name in _names(self._state, sort).items()}

    @cached_property
    def _by_name(self) -> dict[str, str]:
        return {folded(name): key for key, name in reversed(self._by_id.items())}

    def find(self, wanted: str) -> str:
        fighters = self._state.fighters if FighterId in self._sorts else {}
        if wanted in self._words or wanted in fighters or wanted in self._by_id:
            return wanted
        sought = folded(wanted)
        if sought in self._by_name or sought in self._words:
            return self._by_name.get(sought, sought)
        # The first of several loses their number if they are revealed alone, and still answers to it.
        if lone := next(
            (key for key, each in fighters.items() if each.numbered and f"{folded(each.name)} 1" == sought), None
        ):
            return lone
        nouns = either(sort.__name__.removesuffix("Id").lower() for sort in self._sorts)
        if ids.is_thing(wanted):  # from a button on a page that has not caught up
            raise Refused(f"That {nouns} is no longer here.", self._field)
        raise Refused(f"There is no {nouns} named “{wanted}”.{choose_from(self._by_id.values())}", self._field)


def fighter_id(state: State, name: str, field: str = "fighter") -> FighterId:
    return FighterId(Directory(state, [FighterId], field).find(name))


def aspects_named(state: State, text: str) -> list[Aspect]:
    if ids.is_aspect(text) and text in state.aspects:
        return [state.aspects[text]]
    sought = folded(text)
    return [aspect for aspect in state.aspects.values() if folded(aspect.text) == sought]


def place_named(state: State, name: str) -> str | None:
    """A fighter's or a zone's id, or None for the scene."""
    found = Directory(state, (FighterId, ZoneId), "on", (ids.SCENE,)).find(name)
    return None if found == ids.SCENE else found


def aspect_id(
    state: State,
    text: str,
    on: str | None = None,
    user: FighterId | None = None,
    spends: bool = False,
    near: Collection[FighterId | None] = (),
    rules: Edition = LATEST,
) -> AspectId:
    """Of aspects that read the same: one whose free invoke the user `spends`, their own, one on someone `near`."""
    found = aspects_named(state, text)
    if not found and ids.is_thing(text):
        raise Refused("That aspect is no longer in play.", "aspect")
    if not found:
        known = choose_from(f"“{aspect.text}”" for aspect in state.aspects.values())
        raise Refused(f"There is no aspect “{text}”.{known}", "aspect")
    if on:
        place, anywhere = place_named(state, on), found
        if not (found := [each for each in anywhere if (each.fighter or each.zone) == place]):
            raise Refused(f"“{text}” is not there. It is {where(state, anywhere)}.", "on")
    fighter, strict = state.fighter(user), rules.namesake_aspects_are_told_apart

    def rank(each: Aspect) -> tuple[bool, ...]:
        free = bool(fighter and (spends or not strict) and each.free_for(fighter))
        counts = each.fighter is not None or not strict
        return free, counts and each.fighter == user, counts and each.fighter in near

    best = max(map(rank, found))
    found = [each for each in found if rank(each) == best]
    return only_one(state, found, rules).id


def only_one(state: State, namesakes: Sequence[Aspect], rules: Edition) -> Aspect:
    if len(namesakes) > 1 and rules.namesake_aspects_are_told_apart:
        fault = f"“{namesakes[0].text}” is {where(state, namesakes)}."
        raise Refused(f"{fault} Say which with `on`, or give its id.", "aspect")
    return namesakes[0]


def where(state: State, aspects: Sequence[Aspect]) -> str:
    places = _names(state, FighterId) | _names(state, ZoneId)
    return listed(
        f"on {places.get(each.fighter or each.zone or '', 'the scene')} ({each.id})" for each in aspects[:_LISTED]
    )


def chapter_named(state: State, wanted: str) -> EncounterSummary:
    """By its name or its id. Of encounters with the same name, the latest."""
    newest_first = state.encounters[::-1]
    for chapter in newest_first:
        if wanted == chapter.id or folded(wanted) == folded(chapter.name):
            return chapter
    known = choose_from(quoted(chapter.name) for chapter in newest_first)
    raise Refused(f"There is no encounter {quoted(wanted)}.{known}", "encounter")
