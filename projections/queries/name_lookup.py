"""Finding a thing by the name that someone typed."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import Any

from events import ids
from events.errors import Refused
from events.ids import AspectId, FighterId, ZoneId
from events.introspection import declared
from projections.state import Aspect, EncounterSummary, State
from projections.words import either, listed, quoted
from rules.editions import LATEST, Edition
from rules.skills import folded

_MAX_LISTED = 12


def choose_from(names: Iterable[str]) -> str:
    """Return a sentence that lists the first few choices, to end a refusal."""
    found = list(names)
    return f" Choose {either(found[:_MAX_LISTED])}{'…' if len(found) > _MAX_LISTED else '.'}" if found else ""


def _names_by_id(state: State, id_type: Any) -> dict[str, str]:
    """Return the names of all things with this type of id, by id.

    A new type of id is found in whichever dict of the state has such keys.
    """
    if id_type is FighterId:
        return {fighter.id: fighter.name for fighter in (*state.lineup, *state.fighters.values())}
    if id_type is ZoneId:
        return {zone.id: zone.name for zone in state.fight.zones.values()} if state.fight else {}
    attribute = next(each.name for each in declared(State) if each.shape.key and each.shape.key.type is id_type)
    return {key: thing.name for key, thing in getattr(state, attribute).items()}


class NameLookup:
    """Finds the id for a name, among things with these types of id.

    An id is accepted as it is, and so is any of `words` that names nothing.
    """

    def __init__(self, state: State, id_types: Sequence[Any], field: str, words: Sequence[str] = ()) -> None:
        self._state, self._id_types, self._field, self._words = state, id_types, field, words

    @cached_property
    def _by_id(self) -> dict[str, str]:
        return {key: name for id_type in self._id_types for key, name in _names_by_id(self._state, id_type).items()}

    @cached_property
    def _by_name(self) -> dict[str, str]:
        return {folded(name): key for key, name in reversed(self._by_id.items())}

    def find(self, wanted: str) -> str:
        fighters = self._state.fighters if FighterId in self._id_types else {}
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
        nouns = either(id_type.__name__.removesuffix("Id").lower() for id_type in self._id_types)
        if ids.is_thing(wanted):  # from a button on a page that has not caught up
            raise Refused(f"That {nouns} is no longer here.", self._field)
        raise Refused(f"There is no {nouns} named “{wanted}”.{choose_from(self._by_id.values())}", self._field)


def fighter_id(state: State, name: str, field: str = "fighter") -> FighterId:
    return FighterId(NameLookup(state, [FighterId], field).find(name))


def aspects_named(state: State, text: str) -> list[Aspect]:
    if ids.is_aspect(text) and text in state.aspects:
        return [state.aspects[text]]
    sought = folded(text)
    return [aspect for aspect in state.aspects.values() if folded(aspect.text) == sought]


def place_named(state: State, name: str) -> str | None:
    """Return the id of the fighter or zone with this name, or None for the scene."""
    found = NameLookup(state, (FighterId, ZoneId), "on", (ids.SCENE,)).find(name)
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
    """Return the id of the aspect with this text or id.

    Among aspects that read the same, prefer one whose free invoke the user `spends`, then their own, then one on
    someone `near`.
    """
    found = aspects_named(state, text)
    if not found and ids.is_thing(text):
        raise Refused("That aspect is no longer in play.", "aspect")
    if not found:
        known = choose_from(f"“{aspect.text}”" for aspect in state.aspects.values())
        raise Refused(f"There is no aspect “{text}”.{known}", "aspect")
    if on:
        place, anywhere = place_named(state, on), found
        if not (found := [each for each in anywhere if (each.fighter or each.zone) == place]):
            raise Refused(f"“{text}” is not there. It is {describe_locations(state, anywhere)}.", "on")
    fighter, strict = state.fighter(user), rules.namesake_aspects_are_told_apart

    def rank(each: Aspect) -> tuple[bool, ...]:
        free = bool(fighter and (spends or not strict) and each.free_for(fighter))
        counts = each.fighter is not None or not strict
        return free, counts and each.fighter == user, counts and each.fighter in near

    best = max(map(rank, found))
    found = [each for each in found if rank(each) == best]
    return single_aspect(state, found, rules).id


def single_aspect(state: State, namesakes: Sequence[Aspect], rules: Edition) -> Aspect:
    """Return the only aspect of those that read the same, or refuse as ambiguous. Older rules take the first."""
    if len(namesakes) > 1 and rules.namesake_aspects_are_told_apart:
        fault = f"“{namesakes[0].text}” is {describe_locations(state, namesakes)}."
        raise Refused(f"{fault} Say which with `on`, or give its id.", "aspect")
    return namesakes[0]


def describe_locations(state: State, aspects: Sequence[Aspect]) -> str:
    """Say where each aspect is, with its id."""
    places = _names_by_id(state, FighterId) | _names_by_id(state, ZoneId)
    return listed(
        f"on {places.get(each.fighter or each.zone or '', 'the scene')} ({each.id})" for each in aspects[:_MAX_LISTED]
    )


def encounter_named(state: State, wanted: str) -> EncounterSummary:
    """Return the encounter with this name or id. Of several with the same name, return the latest."""
    newest_first = state.encounters[::-1]
    for encounter in newest_first:
        if wanted == encounter.id or folded(wanted) == folded(encounter.name):
            return encounter
    known = choose_from(quoted(encounter.name) for encounter in newest_first)
    raise Refused(f"There is no encounter {quoted(wanted)}.{known}", "encounter")
