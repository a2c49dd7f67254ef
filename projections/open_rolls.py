"""The part of the state that is a roll still under way."""

from typing import ClassVar, Literal

from msgspec import field

from events.field_markers import FromSheet, Masked, OnSheet, Public
from events.ids import FighterId, RollId
from events.story.rolls import AspectInvoked
from events.story.stunts import StuntApplied
from events.story.tasks import TaskBegun
from events.values import Dice, Harm, Modifier
from projections.state_part import Period, StatePart


class Effort(StatePart, frozen=True):
    """One side's dice in an open roll, and all that adds to them."""

    fighter: Masked[FighterId]
    skill: FromSheet[str]
    dice: Public[Dice]
    bonus: Public[int]
    modifiers: OnSheet[tuple[Modifier, ...]] = ()
    invoked: Public[int] = 0

    @property
    def owner(self) -> FighterId:
        """The fighter whose hidden sheet hides the `OnSheet` fields."""
        return self.fighter

    @property
    def total(self) -> int:
        return self.dice.total + self.bonus + self.invoked


Stage = Literal["defend", "resolve", "absorb"]


class OpenSkillRoll(StatePart, frozen=True, kw_only=True):
    """The base of an open attack and an open task: an effort, and the defense or difficulty that opposes it."""

    id: Public[RollId]
    by: Masked[FighterId]
    action: Public[Effort | None] = None  # None only within the action that opens it
    defense: Public[Effort | None] = None
    difficulty: Public[int | None] = None
    invokes: Public[tuple[AspectInvoked, ...]] = ()
    stunts: Public[tuple[StuntApplied, ...]] = ()
    begun_in: Public[Period] = ()  # the exchange
    accepted: Public[dict[FighterId, tuple[int, int]]] = field(default_factory=dict)  # the totals that each accepted

    def is_accepted_by(self, fighter: FighterId) -> bool:
        return self.accepted.get(fighter) == (self.effort, self.opposition)

    @property
    def stage(self) -> Stage:
        return "defend" if self.opposition is None else "resolve"

    @property
    def effort(self) -> int | None:
        return self.action.total if self.action else None

    @property
    def opposition(self) -> int | None:
        return self.defense.total if self.defense else self.difficulty

    @property
    def shifts(self) -> int | None:
        effort, opposition = self.effort, self.opposition
        return None if effort is None or opposition is None else effort - opposition


class OpenAttack(OpenSkillRoll, frozen=True, kw_only=True, tag=True):
    """An open attack on one target. An attack on several opens one for each."""

    kind: ClassVar[Literal["attack"]] = "attack"

    target: Public[FighterId]
    harm: Public[Harm]
    weapon: FromSheet[str]
    lender: Masked[FighterId | None] = None  # the object whose weapon it is
    spared: Masked[FighterId | None] = None  # the first target, if someone stepped in
    share: Public[int | None] = None  # of a divided total
    damage_dice: Public[Dice | None] = None
    damage: Public[int | None] = None
    against_shields: Public[int] = 0
    traded: Public[bool] = False  # a shift, for a boost
    # These are set when the same attack is resolved against another of its targets.
    invokes_used: Public[int] = 0  # how many of the invokes had been made by then
    partly_resolved: Public[bool] = False  # so its stunts stay spent

    @property
    def aimed_at(self) -> FighterId:
        """The original target, even if someone has stepped in."""
        return self.spared or self.target

    @property
    def stage(self) -> Stage:
        if self.damage is not None:
            return "absorb"
        return "defend" if self.defense is None and self.difficulty is None else "resolve"

    @property
    def effort(self) -> int | None:
        return self.share if self.share is not None else self.action.total if self.action else None


class OpenTask(OpenSkillRoll, frozen=True, kw_only=True, tag=True):
    """An open roll that is not an attack, such as an overcome."""

    kind: ClassVar[Literal["task"]] = "task"

    task: Public[TaskBegun]

    @property
    def target(self) -> FighterId | None:
        return self.task.opponent


class OpenHit(StatePart, frozen=True, tag=True):
    """Damage that needed no roll, waiting to be absorbed."""

    kind: ClassVar[Literal["hit"]] = "hit"
    stage: ClassVar[Stage] = "absorb"
    against_shields: ClassVar[int] = 0

    id: Public[RollId]
    by: Masked[FighterId | None]
    target: Public[FighterId]
    harm: Public[Harm]
    damage: Public[int] = 0


OpenRoll = OpenAttack | OpenTask | OpenHit
