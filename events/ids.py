"""Ids. Each derives from the action that made the thing, so deciding that action again gives the same id.

An action is `a41` after the seq of its first record; one inserted after it is `a41.1`.
"""

import hashlib
import re
from typing import NewType, TypeGuard

from rules.slots import SLOTS

ActionId = NewType("ActionId", str)
RollId = NewType("RollId", str)  # the action's id, with `-7` added for a further target `f:7`
FighterId = NewType("FighterId", str)
SheetId = NewType("SheetId", str)
AspectId = NewType("AspectId", str)
ZoneId = NewType("ZoneId", str)
NoteId = NewType("NoteId", str)
CountdownId = NewType("CountdownId", str)
ContestId = NewType("ContestId", str)
SeatId = NewType("SeatId", str)
ShareId = NewType("ShareId", str)

GM_SEAT = SeatId("gm")  # the main GM's
GM = FighterId("gm")  # stands for a fighter where the GM invokes, or pays from the pool
UNSEEN = FighterId("unseen")  # stands for anything hidden in what a player is shown
SCENE = "scene"  # where an aspect is that is on nobody and in no zone
DIFFICULTY = "difficulty"  # what an invoke is for, when it raises passive opposition

_ACTION = re.compile(r"a[0-9]{1,12}(\.[0-9]{1,6})*")


def action_at(seq: int) -> ActionId:
    return ActionId(f"a{seq}")


def is_action(text: str) -> TypeGuard[ActionId]:
    return _ACTION.fullmatch(text) is not None


def is_thing(text: str) -> bool:
    """Return whether the text is the id of something that an action made, and so is not fit to show."""
    return re.fullmatch(r"[cfknsz]:[0-9.]+(:\w+)?", text) is not None


def place(action: ActionId) -> tuple[int, ...]:
    """Return an action's sort key in story order. A later insertion comes right after its anchor, before others."""
    if "." not in action:
        return (int(action[1:]),)
    first, *inserted = action[1:].split(".")
    return (int(first), *(-int(part) for part in inserted))


def fighter(action: ActionId) -> FighterId:
    return FighterId(f"f:{action[1:]}")


def is_fighter(thing: str) -> TypeGuard[FighterId]:
    return thing.startswith("f:") and not thing.endswith(":sheet")


def sheet(fighter: FighterId) -> SheetId:
    """Return the id of a fighter's sheet, which can be hidden apart from the fighter."""
    return SheetId(f"{fighter}:sheet")


def owner(thing: str) -> FighterId:
    """Return the fighter whose sheet this is. A fighter's id is returned as it is."""
    return FighterId(thing.removesuffix(":sheet"))


def aspect(action: ActionId, part: str | None = None) -> AspectId:
    return AspectId(f"s:{action[1:]}" if part is None else f"s:{action[1:]}:{part}")


def is_aspect(text: str) -> TypeGuard[AspectId]:
    return re.fullmatch(r"s:[\d.]+(:\w+)?", text) is not None


def character_aspect(action: ActionId, text: str) -> AspectId:
    """Return the id of an aspect on a sheet.

    It derives from the text and not the position, or amending the sheet would turn later invokes into other ones.
    """
    return aspect(action, hashlib.sha256(text.encode()).hexdigest()[:12])


def consequence(action: ActionId, slot: str) -> AspectId:
    """Return a consequence's id. A condition's name is free text, so it is hashed."""
    return aspect(action, slot) if slot in SLOTS else character_aspect(action, f"slot\n{slot}")


def zone(action: ActionId) -> ZoneId:
    return ZoneId(f"z:{action[1:]}")


def is_zone(thing: str) -> TypeGuard[ZoneId]:
    return thing.startswith("z:")


def note(action: ActionId) -> NoteId:
    return NoteId(f"n:{action[1:]}")


def is_note(thing: str) -> TypeGuard[NoteId]:
    return thing.startswith("n:")


def countdown(action: ActionId) -> CountdownId:
    return CountdownId(f"c:{action[1:]}")


def contest(action: ActionId) -> ContestId:
    return ContestId(f"k:{action[1:]}")


def seat(action: ActionId) -> SeatId:
    return SeatId(f"seat:{action[1:]}")


def share(action: ActionId) -> ShareId:
    return ShareId(f"share:{action[1:]}")


def roll(action: ActionId) -> RollId:
    return RollId(action)


def further_roll(action: ActionId, target: FighterId) -> RollId:
    """Return the id of an attack's roll against one of several targets."""
    return RollId(f"{action}-{target[2:]}")


def opener(roll: RollId) -> ActionId:
    """Return the action that opened a roll."""
    return ActionId(roll.partition("-")[0])


def noun(thing: str) -> str:
    """Return a phrase such as "a note" for a secret that is no fighter, where its text may not be shown."""
    return {"n": "a note", "s": "an aspect", "c": "a countdown", "k": "a contest"}[thing[0]]


def maker(thing: str) -> ActionId:
    """Return the action that made a thing, such as a fighter or an aspect."""
    return ActionId("a" + thing.split(":")[1])


def line_of(sentence: str) -> ActionId | None:
    """Return the action that a recap's sentence is about, which its id begins with."""
    found = _ACTION.match(sentence)
    return ActionId(found[0]) if found else None
