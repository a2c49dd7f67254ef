"""Ids. Each derives from the action that made the thing, so deciding that action again gives the same id.

An action is `a41` after the seq of its first record; one inserted after it is `a41.1`.
"""

import hashlib
import re

ActionId = str
RollId = str  # the action's id, with `-7` added for a further target `f:7`
FighterId = str
AspectId = str
ZoneId = str
SeatId = str

GM = "gm"  # the main GM's seat, and the GM as one who invokes
DIFFICULTY = "difficulty"  # what an invoke is for, when it raises passive opposition

_ACTION = re.compile(r"a[0-9]{1,12}(\.[0-9]{1,6})*")


def action_at(seq: int) -> ActionId:
    return f"a{seq}"


def is_action(text: str) -> bool:
    return _ACTION.fullmatch(text) is not None


def place(action: ActionId) -> tuple[int, ...]:
    """Sorts actions into story order. A later insertion lands right behind its anchor, before earlier ones."""
    if "." not in action:
        return (int(action[1:]),)
    first, *inserted = action[1:].split(".")
    return (int(first), *(-int(part) for part in inserted))


def fighter(action: ActionId) -> FighterId:
    return f"f:{action[1:]}"


def is_fighter(thing: str) -> bool:
    return thing.startswith("f:") and not thing.endswith(":sheet")


def sheet(fighter: FighterId) -> str:
    """A sheet can be hidden apart from its fighter."""
    return f"{fighter}:sheet"


def aspect(action: ActionId, part: str | None = None) -> AspectId:
    return f"s:{action[1:]}" if part is None else f"s:{action[1:]}:{part}"


def is_aspect(text: str) -> bool:
    return re.fullmatch(r"s:[\d.]+(:\w+)?", text) is not None


def character_aspect(action: ActionId, text: str) -> AspectId:
    """By its text, not its place on the sheet, or amending the sheet would turn later invokes into other ones."""
    return aspect(action, hashlib.sha256(text.encode()).hexdigest()[:12])


def zone(action: ActionId) -> ZoneId:
    return f"z:{action[1:]}"


def note(action: ActionId) -> str:
    return f"n:{action[1:]}"


def seat(action: ActionId) -> SeatId:
    return f"seat:{action[1:]}"


def further_roll(action: ActionId, target: FighterId) -> RollId:
    return f"{action}-{target[2:]}"


def opener(roll: RollId) -> ActionId:
    return roll.partition("-")[0]


def maker(thing: str) -> ActionId:
    """The action that made a fighter, sheet, aspect, zone or note."""
    return "a" + thing.split(":")[1]
