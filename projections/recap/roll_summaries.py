"""Summarise a roll from the several actions that it took."""

from collections.abc import Iterable
from itertools import takewhile

from msgspec import Struct, field
from msgspec.structs import replace

from events.base import StoryEvent
from events.ids import UNSEEN, ActionId, FighterId
from events.story.attacks import AttackDeclared, DamageCalculated, DamageDealt, HitDeclared, TargetChanged, TargetSpared
from events.story.base import AspectEvent, FighterEvent, RollEvent
from events.story.contests import LegScored
from events.story.foes import MobChanged
from events.story.harm import ConsequenceTaken
from events.story.rolls import AspectInvoked, RollEnded, RollMade, RollResolved
from events.story.roster import StatusChanged
from events.story.shields import ShieldMarked
from events.story.tasks import TaskBegun
from events.values import Role, Side


class InvokeEffect(Struct, frozen=True):
    """An invoke, with the roll's shifts before and after it. Those are None until both sides have rolled."""

    invoke: AspectInvoked
    gain: int  # to its own side: a reroll can come out worse
    before: int | None
    after: int | None


class Reversal(Struct, frozen=True):
    """One side's invokes that turned a roll between failure and success, and were not turned back."""

    role: Role
    invokes: list[AspectInvoked]
    shifts: int  # before the first of them


class RollSummary(Struct, eq=False):
    """An attack, a hit or a task, from its declaration to its effects."""

    opening: AttackDeclared | HitDeclared | TaskBegun
    exchange: int
    action: ActionId  # its latest action
    in_conflict: bool  # as it was opened
    skill: str = ""
    defender: FighterId | None = None  # who rolled against it
    invoke_effects: list[InvokeEffect] = field(default_factory=list)
    result: RollResolved | None = None
    worked: DamageCalculated | None = None  # withheld if either sheet is hidden
    stepped_in: TargetChanged | None = None
    leg: LegScored | None = None
    damage: int | None = None
    effects: list[StoryEvent] = field(default_factory=list)
    ended: bool = False
    cancelled: bool = False
    no_share: bool = False
    # The rest is as it stood when the roll last moved. Someone unseen has no side.
    by_side: Side | None = None
    target_side: Side | None = None
    members: int = 0  # of a mob, before the hit
    mob_had_losses: bool = False
    had_shield: bool = False  # with a box free
    left: tuple[int, int] | None = None  # what a named target could still absorb afterwards, and when unhurt

    @property
    def by(self) -> FighterId | None:
        return self.opening.by

    @property
    def task(self) -> TaskBegun | None:
        return self.opening if isinstance(self.opening, TaskBegun) else None

    @property
    def target(self) -> FighterId | None:
        return (
            self.opening.opponent if isinstance(self.opening, TaskBegun) else (self.stepped_in or self.opening).target
        )

    @property
    def victim(self) -> FighterId:
        """The target of a roll that is known to have done harm."""
        return self.target or UNSEEN

    @property
    def weapon(self) -> str:
        return self.opening.weapon if isinstance(self.opening, AttackDeclared) else ""

    @property
    def mental(self) -> bool:
        return not isinstance(self.opening, TaskBegun) and self.opening.harm == "mental"

    @property
    def consequences(self) -> list[ConsequenceTaken]:
        return [event for event in self.effects if isinstance(event, ConsequenceTaken)]

    @property
    def fallen(self) -> int:
        """How many members of a mob it took out."""
        return -sum(event.delta for event in self.effects if isinstance(event, MobChanged))

    @property
    def took_out(self) -> bool:
        return any(isinstance(event, StatusChanged) for event in self.effects)

    @property
    def shielded(self) -> int:
        boxes = sum(event.absorbed for event in self.effects if isinstance(event, ShieldMarked))
        return boxes + sum(each.absorbed for each in self.consequences if each.slot == "shield")

    @property
    def reversal(self) -> Reversal | None:
        flips = [
            index
            for index, each in enumerate(self.invoke_effects)
            if each.before is not None and each.after is not None and (each.before < 0) != (each.after < 0)
        ]
        if self.result is None or not flips:
            return None
        role: Role = "action" if self.result.shifts >= 0 else "defense"

        def losing(effect: InvokeEffect) -> bool:
            return (
                effect.invoke.role == role and effect.before is not None and (effect.before < 0) == (role == "action")
            )

        run = list(takewhile(losing, reversed(self.invoke_effects[: flips[-1] + 1])))[::-1]
        return Reversal(role, [each.invoke for each in run if each.gain > 0], run[0].before or 0) if run else None

    def invoked(self, role: Role) -> list[AspectInvoked]:
        return [each.invoke for each in self.invoke_effects if each.invoke.role == role]

    def helpful_invokes(self, role: Role) -> list[AspectInvoked]:
        """Return one side's invokes that improved its result."""
        return [each.invoke for each in self.invoke_effects if each.invoke.role == role and each.gain > 0]

    @property
    def is_attack(self) -> bool:
        return self.task is None

    def continued(self) -> "RollSummary":
        """Return a copy that later actions can add to."""
        return replace(self, invoke_effects=list(self.invoke_effects), effects=list(self.effects))

    def add_events(self, action: ActionId, events: Iterable[StoryEvent]) -> None:
        """Add the events of one action."""
        self.action = action
        for event in events:
            match event:
                case RollEvent() if event.roll != self.opening.roll:
                    pass
                case RollMade(role="defense"):
                    self.defender = event.fighter
                case RollMade():
                    self.skill = event.skill
                case RollResolved():
                    self.result = event
                case TargetChanged():
                    self.stepped_in = event
                case LegScored():
                    self.leg = event
                case DamageCalculated():
                    self.worked = event
                case DamageDealt():
                    self.damage = event.damage
                case TargetSpared():
                    self.no_share = True
                case RollEnded():
                    self.ended, self.cancelled = True, event.cancelled
                case FighterEvent() | AspectEvent():
                    self.effects.append(event)
