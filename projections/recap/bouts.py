"""A roll gathered into one piece, from the several actions that it took."""

from collections.abc import Iterable

from msgspec import Struct, field

from events.base import StoryEvent
from events.ids import ActionId, FighterId
from events.story import aspect as a
from events.story import fighter as f
from events.story import rolls as c
from events.values import Role


class Bout(Struct, eq=False):
    opening: c.AttackDeclared | c.HitDeclared | c.TaskBegun
    exchange: int
    action: ActionId  # its latest
    skill: str = ""
    invokes: list[c.AspectInvoked] = field(default_factory=list)
    gained: dict[Role, int] = field(default_factory=lambda: {"action": 0, "defense": 0})  # by invoking
    result: c.RollResolved | None = None
    worked: c.DamageWorked | None = None  # withheld if either sheet is hidden
    damage: int | None = None
    effects: list[StoryEvent] = field(default_factory=list)
    ended: bool = False
    cancelled: bool = False
    left: tuple[int, int] | None = None  # what a named target could still absorb afterwards, and when unhurt

    @property
    def by(self) -> FighterId | None:
        return self.opening.by

    @property
    def task(self) -> c.TaskBegun | None:
        return self.opening if isinstance(self.opening, c.TaskBegun) else None

    @property
    def target(self) -> FighterId | None:
        return self.opening.opponent if isinstance(self.opening, c.TaskBegun) else self.opening.target

    @property
    def weapon(self) -> str:
        return self.opening.weapon if isinstance(self.opening, c.AttackDeclared) else ""

    @property
    def mental(self) -> bool:
        return not isinstance(self.opening, c.TaskBegun) and self.opening.harm == "mental"

    @property
    def consequences(self) -> list[a.ConsequenceTaken]:
        return [event for event in self.effects if isinstance(event, a.ConsequenceTaken)]

    @property
    def fallen(self) -> int:
        return -sum(event.delta for event in self.effects if isinstance(event, f.MobChanged))

    @property
    def took_out(self) -> bool:
        return any(isinstance(event, f.StatusChanged) for event in self.effects)

    @property
    def shielded(self) -> int:
        boxes = sum(event.absorbed for event in self.effects if isinstance(event, f.ShieldMarked))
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

    def invoked(self, role: Role) -> list[c.AspectInvoked]:
        return [each for each in self.invokes if each.role == role]

    def take(self, action: ActionId, events: Iterable[StoryEvent]) -> None:
        """One action's events."""
        self.action = action
        for event in events:
            match event:
                case c.RollEvent() if event.roll != self.opening.roll:
                    pass
                case c.RollMade(role="action"):
                    self.skill = event.skill
                case c.RollResolved():
                    self.result = event
                case c.DamageWorked():
                    self.worked = event
                case c.DamageDealt():
                    self.damage = event.damage
                case c.RollEnded():
                    self.ended, self.cancelled = True, event.cancelled
                case f.FighterEvent() | a.AspectEvent():
                    self.effects.append(event)
