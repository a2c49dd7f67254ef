"""Values that commands and events share."""

from typing import Annotated, Literal

from msgspec import Struct, field

from events.field_markers import AnyId
from events.limits import MAX_RATING, GearRating, Label, Length, MobSize, Name, Prose, Rating, within
from rules.slots import Severity
from rules.stress import Quality

Side = Literal["players", "opposition"]
Orders = Literal["always", "when_it_hurts", "never"]  # when a fighter who is attacked is asked
Harm = Literal["physical", "mental"]
Conflict = Literal["physical", "mental", "none"]  # an encounter with none is a scene
Status = Literal["active", "conceded", "taken_out"]
Role = Literal["action", "defense"]
Task = Literal["overcome", "advantage", "roll", "recharge", "repair", "treatment"]
DamageMethod = Literal["roll", "higher", "rating", "ceiling", "mental"]
Paid = Literal["free", "boost", "point", "pool"]
PointsReason = Literal[
    "start", "invoke", "compel", "concession", "hostile_invoke", "refresh", "returned", "table", "ruling", "stunt"
]
Winner = Literal["players", "opposition", "neither"]
FighterRole = Literal["pc", "npc", "hazard", "object"]
Gear = Literal["armor", "shield"]
FateAction = Literal["attack", "defend", "overcome", "create_advantage"]
Per = Literal["exchange", "encounter", "session"]
WeaponPer = Literal["encounter", "session"]
Telling = Literal["always", "usual", "never"]  # whether a recap tells a sentence. As usual, a short one may not
MilestoneSize = Literal["minor", "significant", "major"]


class Value(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """The base of the values in commands and events. Defaults are left out of the log, so they never change."""


class Weapon(Value, frozen=True):
    name: Name
    rating: GearRating
    piercing: GearRating = 0
    skill: Name | None = None  # that an attack with it starts from
    range: Annotated[int, within(0, 99)] | None = None  # in zones, and 0 is the same one
    blast: bool = False  # it attacks its target's whole zone
    uses: Annotated[int, within(1, 99)] | None = None
    per: WeaponPer | None = None  # left out, they last until it is restocked
    against_shields: Rating = 0


class Armor(Value, frozen=True):
    rating: GearRating = 0
    hardened: GearRating = 0
    weight: Name | None = field(default=None, name="class")


class Stunt(Value, frozen=True):
    name: Name
    bonus: Rating = 2
    text: Prose = ""
    # These two only decide where it is offered first.
    skill: Name | None = None
    actions: tuple[FateAction, ...] = ()
    damage: GearRating = 0  # added to the weapon's rating
    cost: GearRating = 0  # in fate points
    uses: Annotated[int, within(1, 99)] | None = None
    per: Per | None = None


class Condition(Value, frozen=True):
    """A slot with its name already on it."""

    name: Name
    absorbs: Annotated[int, within(1, MAX_RATING)]
    harm: Harm | None = None  # left out, it takes both
    heals: Severity | None = None


class Lengths(Value, frozen=True):
    """Of tracks, in place of what the rules give."""

    physical: Length | None = None
    mental: Length | None = None
    shield: Length | None = None


class StressCost(Value, frozen=True):
    """A cost that is taken on the spot: stress, a consequence, or both."""

    stress: Length = 0
    harm: Harm = "physical"
    slot: Name | None = None
    name: Label = ""  # of the consequence


class Mob(Value, frozen=True):
    """Nameless foes. One alone is a mob of 1."""

    size: MobSize
    quality: Quality


class Sheet(Value, frozen=True):
    """The numbers behind a fighter, which the GM may keep secret."""

    skills: dict[str, int] = field(default_factory=dict)
    weapons: tuple[Weapon, ...] = ()
    armor: Armor | None = None
    shield: Name | None = None
    stunts: tuple[Stunt, ...] = ()
    refresh: int = 0
    tracks: dict[str, int] = field(default_factory=dict)  # extra ones, by length
    boxes: Lengths | None = None
    slots: tuple[str | Condition, ...] | None = None  # in place of the usual ones
    notes: str = ""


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


def role_of(given: FighterRole | None, side: Side, nameless: bool) -> FighterRole:
    """Return a fighter's role. Until one is given, it follows their side."""
    return given or ("pc" if side == "players" and not nameless else "npc")
