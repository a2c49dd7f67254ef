"""A roll gathered into one piece, from the several actions that it took."""

from collections.abc import Iterable

from msgspec import Struct, field

from events.base import StoryEvent
from events.ids import UNSEEN, ActionId, FighterId
from events.story.attacks import AttackDeclared, DamageDealt, DamageWorked, HitDeclared, TargetChanged
from events.story.base import AspectEvent, FighterEvent, RollEvent
from events.story.contests import LegScored
from events.story.foes import MobChanged
from events.story.harm import ConsequenceTaken
from events.story.rolls import AspectInvoked, RollEnded, RollMade, RollResolved
from events.story.roster import StatusChanged
from events.story.shields import ShieldMarked
from events.story.tasks import TaskBegun
from events.values import Role


class Bout(Struct, eq=False):
    opening: AttackDeclared | HitDeclared | TaskBegun
    exchange: int
    action: ActionId  # its latest
    skill: str = ""
    invokes: list[AspectInvoked] = field(default_factory=list)
    gained: dict[Role, int] = field(default_factory=lambda: {"action": 0, "defense": 0})  # by invoking
    result: RollResolved | None = None
    worked: DamageWorked | None = None  # withheld if either sheet is hidden
    stepped_in: TargetChanged | None = None
    leg: LegScored | None = None
    damage: int | None = None
    effects: list[StoryEvent] = field(default_factory=list)
    ended: bool = False
    cancelled: bool = False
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
        """The target, of a bout that is known to have done harm."""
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
        return -sum(event.delta for event in self.effects if isinstance(event, MobChanged))

    @property
    def took_out(self) -> bool:
        return any(isinstance(event, StatusChanged) for event in self.effects)

    @property
    def shielded(self) -> int:
        boxes = sum(event.absorbed for event in self.effects if isinstance(event, ShieldMarked))
        return boxes + sum(each.absorbed for each in self.consequences if each.slot == "shield")

    @property
    def turned_by(self) -> Role | None:
        """The side whose invokes made the difference between failing and not."""
        if self.result is None:
            return None
        shifts = self.result.shifts
        if shifts >= 0:
            return "action" if shifts - self.gained["action"] < 0 else None
        return "defense" if shifts + self.gained["defense"] >= 0 else None

    def invoked(self, role: Role) -> list[AspectInvoked]:
        return [each for each in self.invokes if each.role == role]

    def take(self, action: ActionId, events: Iterable[StoryEvent]) -> None:
        """One action's events."""
        self.action = action
        for event in events:
            match event:
                case RollEvent() if event.roll != self.opening.roll:
                    pass
                case RollMade(role="action"):
                    self.skill = event.skill
                case RollResolved():
                    self.result = event
                case TargetChanged():
                    self.stepped_in = event
                case LegScored():
                    self.leg = event
                case DamageWorked():
                    self.worked = event
                case DamageDealt():
                    self.damage = event.damage
                case RollEnded():
                    self.ended, self.cancelled = True, event.cancelled
                case FighterEvent() | AspectEvent():
                    self.effects.append(event)
