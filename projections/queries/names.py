"""Finding a thing by the name that someone typed."""

from collections.abc import Iterable, Mapping

from events.errors import Refused
from projections.state import State
from projections.words import either
from rules.skills import folded

_LISTED = 12


def choose_from(names: Iterable[str]) -> str:
    listed = list(names)
    return f" Choose {either(listed[:_LISTED])}{'…' if len(listed) > _LISTED else '.'}" if listed else ""


def find_named(names: Mapping[str, str], wanted: str) -> str | None:
    """`names` is by id. An id is taken as it is."""
    if wanted in names:
        return wanted
    sought = folded(wanted)
    return next((key for key, name in names.items() if folded(name) == sought), None)


def fighter_names(state: State) -> dict[str, str]:
    return {fighter.id: fighter.name for fighter in (*state.lineup, *state.fighters.values())}


def fighter_id(state: State, name: str, field: str = "fighter") -> str:
    if name in state.fighters:
        return name
    names = fighter_names(state)
    if found := find_named(names, name):
        return found
    raise Refused(f"There is no fighter named “{name}”.{choose_from(names.values())}", field)
