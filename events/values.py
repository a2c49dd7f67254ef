"""Values that commands and events share."""

from typing import Literal

from msgspec import Struct, field

from events.limits import GearRating, MobSize, Name, Rating
from events.marks import AnyId
from rules.stress import Quality, Weight

Side = Literal["players", "opposition"]
Harm = Literal["physical", "mental"]
Status = Literal["active", "conceded", "taken_out"]
Role = Literal["action", "defense"]
Task = Literal["overcome", "advantage", "roll", "recharge", "repair", "treatment"]
DamageMethod = Literal["roll", "higher", "rating", "mental"]
Paid = Literal["free", "boost", "point", "pool"]
PointsReason = Literal[
    "start", "invoke", "compel", "concession", "hostile_invoke", "refresh", "returned", "table", "ruling"
]
MilestoneSize = Literal["minor", "significant", "major"]


class Value(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Defaults are left out of the log, so a default here never changes."""


class Weapon(Value, frozen=True):
    name: Name
    rating: GearRating
    piercing: GearRating = 0


class Armor(Value, frozen=True):
    rating: GearRating = 0
    hardened: GearRating = 0
    weight: Weight | None = field(default=None, name="class")


class Stunt(Value, frozen=True):
    name: Name
    bonus: Rating = 2


class Mob(Value, frozen=True):
    """Nameless foes. One alone is a mob of 1."""

    size: MobSize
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
    name: AnyId = ""  # of the skill or stunt, or the helper's id


def other_side(side: Side) -> Side:
    return "opposition" if side == "players" else "players"
