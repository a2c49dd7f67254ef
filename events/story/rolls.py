"""Events of a roll: an attack or any other roll, from its dice to its end."""

from typing import Literal

from msgspec import field

from events.base import StoryEvent
from events.ids import AspectId, FighterId, RollId
from events.values import Dice, Harm, Modifier, Role, Task
from rules.dice import Outcome


class RollEvent(StoryEvent, frozen=True):
    roll: RollId = field(name="contest")


class AttackDeclared(RollEvent, frozen=True, tag="attack.declared"):
    by: FighterId
    target: FighterId
    harm: Harm
    weapon: str = ""


class HitDeclared(RollEvent, frozen=True, tag="hit.declared"):
    """Damage with no roll."""

    by: FighterId | None
    target: FighterId
    harm: Harm


class TaskBegun(RollEvent, frozen=True, tag="task.begun"):
    """Any roll but an attack."""

    task: Task
    by: FighterId
    opponent: FighterId | None = None
    aspect: AspectId | None = None  # to create, add to, or treat
    text: str = ""  # the goal, the aspect, or the treated consequence's new name
    place: str | None = None  # the fighter or zone that a new aspect goes on, or the zone to reach
    new: bool = False  # the aspect does not exist yet
    tagged_by: str | None = None  # whose free invoke made a repair harder


class RollMade(RollEvent, frozen=True, tag="roll.made"):
    role: Role
    fighter: FighterId
    skill: str
    dice: Dice
    bonus: int  # the sum of the modifiers


class ModifiersApplied(RollEvent, frozen=True, tag="roll.modified"):
    """Apart from the roll, because it shows the sheet."""

    role: Role
    fighter: FighterId
    modifiers: tuple[Modifier, ...]


class DifficultySet(RollEvent, frozen=True, tag="difficulty.set"):
    difficulty: int


class ShareChanged(RollEvent, frozen=True, tag="attack.divided"):
    """The part of the attack's total that goes against this roll's target."""

    share: int


class AspectInvoked(RollEvent, frozen=True, tag="aspect.invoked"):
    role: Role
    fighter: FighterId
    aspect: AspectId | None  # None for a boost
    text: str
    paid: Literal["free", "boost", "point", "pool"]
    bonus: int
    dice: Dice | None = None  # of a reroll
    holder: str | None = None  # whose free invoke it was
    owed_to: FighterId | None = None


class RollResolved(RollEvent, frozen=True, tag="roll.resolved"):
    shifts: int
    outcome: Outcome
    traded: bool = False  # a shift, for a boost
    cost: str | None = None  # accepted, to turn a failure into a success
    task: Task | None = None  # None for an attack


class DamageWorked(RollEvent, frozen=True, tag="damage.worked"):
    """The arithmetic, apart from its result, because it shows both sheets."""

    by: FighterId
    target: FighterId
    method: Literal["roll", "higher", "rating", "mental"]
    shifts: int
    traded: bool
    weapon: int
    armor: int
    static: int
    dice: int
    force: int
    toughness: int
    piercing: int
    hardened: int
    cancelled: int
    applied: tuple[str, ...]


class DamageRolled(RollEvent, frozen=True, tag="damage.rolled"):
    target: FighterId
    dice: Dice


class DamageDealt(RollEvent, frozen=True, tag="damage.dealt"):
    target: FighterId
    damage: int


class RollEnded(RollEvent, frozen=True, tag="contest.ended"):
    cancelled: bool = False
