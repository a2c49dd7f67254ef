"""A whole roll in one line, from its steps as a seat sees them."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from events.base import StoryEvent
from events.story.aspects import AspectRemoved, BoostsChanged
from events.story.attacks import AttackDeclared, DamageDealt, HitDeclared, TargetChanged
from events.story.base import RollEvent
from events.story.contests import LegScored
from events.story.foes import MobChanged
from events.story.harm import ConsequenceTaken, StressMarked
from events.story.rolls import AspectInvoked, DifficultySet, ModifiersApplied, RollEnded, RollMade, RollResolved
from events.story.roster import StatusChanged
from events.story.shields import ShieldMarked, ShieldRecharged
from events.story.tasks import TaskBegun
from events.values import Dice, Role
from projections.history.story import Action
from projections.lens.visibility import Lens, Seen
from projections.timeline.fallback import or_else
from projections.timeline.sentences import capital, tell
from projections.timeline.sentences.teller import Teller
from projections.timeline.timeline import teller_of
from projections.words import boxes, counted, listed, quoted
from rules.options import Stress
from rules.skills import signed

_TASKS_END = (RollResolved, LegScored, RollEnded, ConsequenceTaken, StressMarked, AspectRemoved, ShieldRecharged)


class Thrown(Struct, frozen=True):
    """One side's dice, and what they came to in the end."""

    dice: Dice | None  # None for a difficulty
    total: int
    skill: str  # with its rating and whatever else was added, as far as the sheet is in sight


class Headline(Struct, frozen=True):
    text: str
    sides: tuple[Thrown, ...]


@or_else(None)
def headline(lens: Lens, actions: Sequence[Action]) -> Headline | None:
    """None unless these begin with the opening of a roll."""
    steps = [seen for action in actions if (seen := lens.action(action))]
    opened = (
        [each for each in steps[0].events if isinstance(each, AttackDeclared | HitDeclared | TaskBegun)]
        if steps
        else []
    )
    if not opened:
        return None
    events = [event for step in steps for event in step.events]
    if isinstance(opened[0], TaskBegun):
        ends = (each for each in events if isinstance(each, _TASKS_END))
        text = tell(teller_of(lens, replace(steps[0], events=(opened[0], *ends))))
    else:
        teller = teller_of(lens, steps[0])
        blows = [_Blow(each, steps, teller.stress()) for each in opened if not isinstance(each, TaskBegun)]
        text = capital(teller.agreeing(_one(teller, blows[0]) if len(blows) == 1 else _several(teller, blows)))
    plain = isinstance(opened[0], TaskBegun) and opened[0].plain
    sides = [_thrown(events, "action"), None if plain or opened[1:] else _thrown(events, "defense")]
    return Headline(text, tuple(each for each in sides if each))


def _thrown(events: Sequence[StoryEvent], role: Role) -> Thrown | None:
    dice, rest, skill, other, invoked = None, None, "", 0, 0
    for event in events:
        if isinstance(event, RollMade) and event.role == role:
            dice, rest, skill = event.dice, event.bonus, event.skill
        elif isinstance(event, AspectInvoked) and event.role == role:
            dice, invoked = event.dice or dice, invoked + event.bonus
        elif isinstance(event, ModifiersApplied) and event.role == role and skill:
            rating = sum(each.value for each in event.modifiers if each.source in ("skill", "mob"))
            skill, other = f"{skill} {signed(rating)}", (rest or 0) - rating
        elif isinstance(event, DifficultySet) and role == "defense":
            rest = event.difficulty
    if rest is None:
        return None
    added = (f"{name} {signed(value)}" for name, value in (("other", other), ("invoked", invoked)) if value and skill)
    return Thrown(dice, rest + invoked + (dice.total if dice else 0), ", ".join([skill, *added]))


class _Blow:
    """What became of an attack against one target."""

    def __init__(self, opening: AttackDeclared | HitDeclared, steps: Sequence[Seen], stress: Stress) -> None:
        self.stress = stress
        self.by, self.target, self.direct = opening.by, opening.target, isinstance(opening, HitDeclared)
        self.shifts: int | None = None
        self.damage: int | None = None
        self.cancelled = self.out = self.boosted = False
        self.aftermath: list[str] = []
        for step in steps:
            if any(isinstance(each, RollEvent) and each.roll == opening.roll for each in step.events):
                for event in step.events:
                    self._read(event)

    def _read(self, event: StoryEvent) -> None:
        match event:
            case TargetChanged():
                self.target = event.target
            case RollResolved():
                self.shifts = event.shifts
            case DamageDealt():
                self.damage = event.damage
            case RollEnded():
                self.cancelled = event.cancelled
            case StatusChanged():
                self.out = True
            case ConsequenceTaken():
                self.aftermath.append(quoted(event.text))
            case MobChanged():
                self.aftermath.append(f"{-event.delta} down")
            case BoostsChanged() if event.delta > 0:
                self.boosted = True
            case StressMarked() | ShieldMarked():
                track = "" if event.effect.track == "physical" else f"{event.effect.track} "
                count = counted(len(event.boxes), f"{track}box", f"{track}boxes")
                self.aftermath.append(count if self.stress == "points" else track + boxes(event.boxes))


def _one(teller: Teller, blow: _Blow) -> str:
    by, target = teller.name(blow.by), teller.name(blow.target)
    aftermath = f": {listed(blow.aftermath)}." if blow.aftermath else "."
    if blow.cancelled:
        return f"A hit on {target} is cancelled." if blow.direct else f"{by}’s attack on {target} is cancelled."
    if blow.direct:
        hit = f"{blow.damage} damage" + f" from {by}" * bool(blow.by)
        return f"{target} is taken out by {hit}." if blow.out else f"{target} takes {hit}{aftermath}"
    if blow.shifts is not None and blow.shifts < 0:
        return f"{by} misses {target} by {-blow.shifts}."
    if blow.damage is None:
        return f"{by} attacks {target}."
    if blow.out:
        return f"{by} takes out {target} with {blow.damage}."
    if not blow.damage:
        return f"{by} hits {target} for {'a boost, and ' * blow.boosted}no damage."
    return f"{by} hits {target} for {blow.damage}{aftermath}"


def _several(teller: Teller, blows: Sequence[_Blow]) -> str:
    def result(blow: _Blow) -> str:
        missed = blow.shifts is not None and blow.shifts < 0
        said = "cancelled" if blow.cancelled else "out" if blow.out else "a miss" if missed else blow.damage
        return teller.name(blow.target) + f" ({said})" * (said is not None)

    return f"{teller.name(blows[0].by)} attacks {listed(map(result, blows))}."
