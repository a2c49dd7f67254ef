"""The actions that made a box, a slot or a fate point total what it is."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from events import ids
from events.errors import Missing
from events.ids import FighterId
from projections.audit.departed import last_seen
from projections.history import story
from projections.history.story import Action
from projections.lens.visibility import Lens
from projections.state import State
from projections.timeline import timeline
from projections.timeline.timeline import Line
from projections.words import quoted
from rules.skills import signed
from rules.slots import slot_title

SHOWN_IN_OVERVIEW = 3
SHOWN = 200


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
        state = last_seen(lens, fighter) or state
    if fighter != ids.GM and fighter not in state.fighters:
        raise Missing("There is no such fighter on the roster.")
    subjects = [each for each in _subjects(state, fighter) if asked.covers(each[0])]
    if not subjects:
        raise Missing(f"There is no such box or slot on the sheet of {lens.name(fighter)}.")
    effects, shown = _effects(lens, fighter), SHOWN if len(subjects) == 1 else SHOWN_IN_OVERVIEW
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
    for name in fighter.slot_table:
        yield Subject(slot=name), f"{slot_title(name)} slot", quoted(filled[name].text) if name in filled else "empty"
    yield _POINTS, "Fate points", str(fighter.points)


def _effects(lens: Lens, fighter: FighterId) -> defaultdict[Subject, list[tuple[Action, str]]]:
    """What each standing action did to one fighter, oldest first."""
    found: defaultdict[Subject, list[tuple[Action, str]]] = defaultdict(list)
    points = 0
    for step in reversed(list(story.backwards(lens.table.moment.step))):
        for event in step.action.events:
            effect = event.effect
            if effect is None or effect.fighter != fighter:
                continue
            if effect.points:
                points += effect.points
                found[_POINTS].append((step.action, f"{signed(effect.points)}, making {points}"))
            for box in effect.boxes:
                found[Subject(effect.track, box)].append((step.action, effect.verb))
            if effect.slot and lens.on(step.action).event(event) is event:
                found[Subject(slot=effect.slot)].append((step.action, effect.verb))
    return found
