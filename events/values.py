"""Values that commands and events share."""

from typing import Literal

from msgspec import Struct, field

from rules.stress import Quality, Weight

Side = Literal["players", "opposition"]
Harm = Literal["physical", "mental"]
Status = Literal["active", "conceded", "taken_out"]
Role = Literal["action", "defense"]
Task = Literal["overcome", "advantage", "roll", "recharge", "repair", "treatment"]
MilestoneSize = Literal["minor", "significant", "major"]


class Value(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Defaults are left out of the log, so a default here never changes."""


class Weapon(Value, frozen=True):
    name: str
    rating: int
    piercing: int = 0


class Armor(Value, frozen=True):
    rating: int = 0
    hardened: int = 0
    weight: Weight | None = field(default=None, name="class")


class Stunt(Value, frozen=True):
    name: str
    bonus: int = 2


class Mob(Value, frozen=True):
    """Nameless foes. One alone is a mob of 1."""

    size: int
    quality: Quality


class Sheet(Value, frozen=True):
    """The numbers behind a fighter, which the GM may keep secret."""

    skills: dict[str, int] = field(default_factory=dict)
    weapons: tuple[Weapon, ...] = ()
    armor: Armor | None = None
    shield: Weight | None = None
    stunts: tuple[Stunt, ...] = ()
    refresh: int = 0
    tracks: dict[str, int] = field(default_factory=dict)  # extra ones, by length


class Dice(Value, frozen=True):
    """Dice as an action used them."""

    records: tuple[int, ...]  # the seq of each `dice.rolled` that they come from
    count: int
    total: int
    faces: str | None = None  # None when only a total was typed


class Modifier(Value, frozen=True):
    source: Literal["skill", "stunt", "bonus", "helper", "teamwork_cap", "mob", "full_defense", "recharge"]
    value: int
    name: str = ""  # of the skill or stunt, or the helper's id


def other_side(side: Side) -> Side:
    return "opposition" if side == "players" else "players"
