"""What every roll has: its dice, its opposition, invokes on it, and its end."""

from events.field_markers import AboutGoal, AnyId, Audience, BlankIfMasked, FromSheet, Masked, SheetOf
from events.ids import AspectId, FighterId
from events.story.base import RollEvent
from events.values import Dice, Modifier, Paid, Role, Task
from rules.dice import Outcome


class RollMade(RollEvent, frozen=True, tag="roll.made"):
    audience = Audience.IN_SIGHT

    role: Role
    fighter: Masked[FighterId]
    skill: FromSheet[str]
    dice: Dice
    bonus: int  # the sum of the modifiers


class ModifiersApplied(RollEvent, frozen=True, tag="roll.modified"):
    """The modifiers of a roll. They are separate from the roll, because they show the sheet."""

    audience = Audience.IN_SIGHT

    role: Role
    fighter: SheetOf[FighterId]
    modifiers: tuple[Modifier, ...]


class DifficultySet(RollEvent, frozen=True, tag="difficulty.set"):
    audience = Audience.IN_SIGHT

    difficulty: int


class AspectInvoked(RollEvent, frozen=True, tag="aspect.invoked"):
    audience = Audience.IN_SIGHT

    role: Role
    fighter: Masked[FighterId]
    aspect: Masked[AspectId | None]  # None for a boost
    text: BlankIfMasked[str]
    paid: Paid
    bonus: int
    dice: Dice | None = None  # of a reroll
    holder: Masked[AnyId | None] = None  # whose free invoke it was
    owed_to: Masked[FighterId | None] = None


class RollAccepted(RollEvent, frozen=True, tag="roll.accepted"):
    """A fighter invokes nothing more while the totals are these."""

    audience = Audience.IN_SIGHT

    fighter: FighterId
    effort: int
    opposition: int


class WaitOverridden(RollEvent, frozen=True, tag="roll.wait_overridden"):
    """The GM took this step without those who were to be asked."""

    audience = Audience.IN_SIGHT


class RollResolved(RollEvent, frozen=True, tag="roll.resolved"):
    audience = Audience.IN_SIGHT

    shifts: int
    outcome: Outcome
    traded: bool = False  # a shift, for a boost
    cost: AboutGoal[str | None] = None  # accepted, to turn a failure into a success
    task: Task | None = None  # None for an attack
    leg: bool = False  # of a contest, which has no outcome but its victories

    @property
    def succeeded(self) -> bool:
        return self.outcome != "fail" or self.cost is not None


class RollEnded(RollEvent, frozen=True, tag="contest.ended"):
    audience = Audience.IN_SIGHT

    cancelled: bool = False


AnyEvent = (
    RollMade
    | ModifiersApplied
    | DifficultySet
    | AspectInvoked
    | RollAccepted
    | WaitOverridden
    | RollResolved
    | RollEnded
)
