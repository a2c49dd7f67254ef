"""The actions that made a box, a slot or a fate point total what it is."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from events import ids
from events.base import StoryEvent
from events.errors import Missing
from events.ids import AspectId, FighterId
from events.story.aspect import AspectRemoved, ConsequenceCleared, ConsequenceTaken, ConsequenceTreated
from events.story.campaign import PoolChanged
from events.story.fighter import PointsChanged, ShieldMarked, ShieldRecharged, StressCleared, StressMarked
from projections.history import story
from projections.history.story import Action
from projections.lens.visibility import Lens
from projections.state import State
from projections.timeline import timeline
from projections.timeline.timeline import Line
from projections.words import quoted
from rules.skills import signed
from rules.stress import SLOTS

SHOWN_IN_OVERVIEW = 3
SHOWN = 200

_RELEVANT = {
    StressMarked, StressCleared, ShieldMarked, ShieldRecharged, PointsChanged, PoolChanged,
    ConsequenceTaken, ConsequenceTreated, ConsequenceCleared, AspectRemoved,
}  # fmt: skip


class Subject(Struct, frozen=True, omit_defaults=True):
    """A box, a slot or the fate points. A track with no box stands for all of its boxes, and nothing for all."""

    track: str | None = None
    box: int | None = None
    slot: str | None = None
    points: bool = False

    def covers(self, other: "Subject") -> bool:
        return self in (other, Subject(), Subject(other.track))


class Cause(Struct, frozen=True):
    effect: str
    line: Line | None  # None if the action is hidden from the seat


class Topic(Struct, frozen=True):
    subject: Subject
    title: str
    now: str
    causes: tuple[Cause, ...]  # newest first
    earlier: int  # how many more there are


class Why(Struct, frozen=True):
    fighter: FighterId
    name: str
    topics: tuple[Topic, ...]


_POINTS = Subject(points=True)


def why(lens: Lens, fighter: FighterId, asked: Subject) -> Why:
    """`fighter` may be the GM, for the pool of fate points."""
    state = lens.state(lens.table.state)
    if fighter != ids.GM and fighter not in state.fighters:
        raise Missing("There is no such fighter on the roster.")
    subjects = [each for each in _subjects(state, fighter) if asked.covers(each[0])]
    if not subjects:
        raise Missing(f"There is no such box or slot on the sheet of {lens.name(fighter)}.")
    effects, shown = _Effects(lens, fighter).found, SHOWN if len(subjects) == 1 else SHOWN_IN_OVERVIEW
    topics = []
    for subject, title, now in subjects:
        latest = reversed(effects[subject][-shown:])
        causes = tuple(Cause(effect, timeline.line(lens, action.id)) for action, effect in latest)
        topics.append(Topic(subject, title, now, causes, len(effects[subject]) - len(causes)))
    topics.sort(key=lambda each: each.now in ("clear", "empty"))  # what is asked about is usually what is marked
    return Why(fighter, lens.name(fighter), tuple(topics))


def _subjects(state: State, fighter_id: FighterId) -> Iterator[tuple[Subject, str, str]]:
    if fighter_id == ids.GM:
        yield _POINTS, "Fate points", str(state.pool)
        return
    fighter, filled = state.fighters[fighter_id], state.consequences(fighter_id)
    for name, track in fighter.tracks.items():
        for box in range(1, track.size + 1):
            yield Subject(name, box), f"{name.capitalize()} box {box}", "marked" if box in track.marked else "clear"
    for name, slot in SLOTS.items():
        if name in fighter.slots or name in filled:
            now = quoted(filled[name].text) if name in filled else "empty"
            yield Subject(slot=name), f"{slot.label.capitalize()} slot", now
    yield _POINTS, "Fate points", str(fighter.points)


class _Effects:
    """What each standing action did to one fighter, oldest first."""

    def __init__(self, lens: Lens, fighter: FighterId) -> None:
        self.lens, self.fighter, self.points = lens, fighter, 0
        self.slots: dict[AspectId, str] = {}
        self.found: defaultdict[Subject, list[tuple[Action, str]]] = defaultdict(list)
        for step in reversed(list(story.backwards(lens.table.moment.step))):
            for event in step.action.events:
                if type(event) in _RELEVANT:
                    for subject, effect in self._of(event):
                        self.found[subject].append((step.action, effect))

    def _of(self, event: StoryEvent) -> Iterator[tuple[Subject, str]]:
        owner = ids.GM if isinstance(event, PoolChanged) else getattr(event, "fighter", self.fighter)
        if owner != self.fighter:
            return
        match event:
            case PointsChanged() | PoolChanged() if event.delta:
                self.points += event.delta
                yield _POINTS, f"{signed(event.delta)}, making {self.points}"
            case StressMarked() | ShieldMarked() | StressCleared() | ShieldRecharged():
                effect = "marked" if isinstance(event, StressMarked | ShieldMarked) else "cleared"
                yield from ((Subject(getattr(event, "track", "shield"), box), effect) for box in event.boxes)
            case _ if self.lens.event(event) is not event:
                pass  # a hidden consequence
            case ConsequenceTaken():
                self.slots[event.aspect] = event.slot
                yield Subject(slot=event.slot), "taken"
            case ConsequenceTreated():
                yield Subject(slot=event.slot), "treated"
            case ConsequenceCleared() | AspectRemoved() if event.aspect in self.slots:
                yield Subject(slot=self.slots[event.aspect]), "cleared"
