"""Answering "why is this so?": the actions that led to a stress box, a consequence slot or a fate point total."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct

from events import ids
from events.errors import Missing
from events.ids import ActionId, FighterId
from projections.audit.retired_fighters import last_seen
from projections.history.encounter_spans import EncounterSpan
from projections.lens.projection_cache import ProjectionCache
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


# One action that changed a subject, and what it did to it.
class Cause(Struct, frozen=True):
    effect: str
    line: Line | None  # None if the action is hidden from the seat


# One box, slot or total: its present value, and the actions that led to it.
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


class _Change(Struct, frozen=True, gc=False):
    action: ActionId
    verb: str
    points: int


_FATE_POINTS = Subject(points=True)
_CLEAR, _EMPTY = "clear", "empty"


def why(lens: Lens, fighter: FighterId, asked: Subject) -> Why:
    """Return the causes of the boxes, slots or fate points asked about. `fighter` may be the GM, for the GM's pool."""
    state = lens.state(lens.view.state)
    if fighter != ids.GM and fighter not in state.fighters:
        state = last_seen(lens, fighter) or state
    if fighter != ids.GM and fighter not in state.fighters:
        raise Missing("There is no such fighter on the roster.")
    subjects = [each for each in _subjects(state, fighter) if asked.covers(each[0])]
    if not subjects:
        raise Missing(f"There is no such box or slot on the sheet of {lens.name(fighter)}.")
    shown = SHOWN if len(subjects) == 1 else SHOWN_IN_OVERVIEW
    changes = [each[fighter] for each in reversed(ProjectionCache(lens).read_all(_changes)) if fighter in each]
    topics = []
    for subject, title, now in subjects:
        newest_first = (change for each in changes for change in reversed(each.get(subject, ())))
        total = sum(change.points for each in changes for change in each.get(_FATE_POINTS, ())) if subject.points else 0
        causes = tuple(_causes(lens, islice(newest_first, shown), total))
        topics.append(
            Topic(subject, title, now, causes, sum(len(each.get(subject, ())) for each in changes) - len(causes))
        )
    topics.sort(key=lambda each: each.now in (_CLEAR, _EMPTY))  # what is asked about is usually what is marked
    return Why(fighter, lens.name(fighter), tuple(topics))


def _subjects(state: State, fighter_id: FighterId) -> Iterator[tuple[Subject, str, str]]:
    """Yield each box, slot and total of a fighter, with its title and its present value."""
    if fighter_id == ids.GM:
        yield _FATE_POINTS, "Fate points", str(state.pool)
        return
    fighter, filled = state.fighters[fighter_id], state.consequences(fighter_id)
    for name, track in fighter.tracks.items():
        for box in range(1, track.size + 1):
            yield Subject(name, box), f"{name.capitalize()} box {box}", "marked" if box in track.marked else _CLEAR
    for name in fighter.slot_table:
        yield Subject(slot=name), f"{slot_title(name)} slot", quoted(filled[name].text) if name in filled else _EMPTY
    yield _FATE_POINTS, "Fate points", str(fighter.points)


def _causes(lens: Lens, newest_first: Iterable[_Change], total: int) -> Iterator[Cause]:
    """Describe each change. `total` is the fate point total after the newest one."""
    for change in newest_first:
        effect = f"{signed(change.points)}, making {total}" if change.points else change.verb
        yield Cause(effect, timeline.line(lens, change.action))
        total -= change.points


def _changes(lens: Lens, span: EncounterSpan) -> dict[FighterId, dict[Subject, list[_Change]]]:
    """Return what each standing action of the span did to each fighter, oldest first."""
    found: dict[FighterId, dict[Subject, list[_Change]]] = {}
    for action in (step.action for step in span.steps()):
        for event, effect in ((each, effect) for each in action.events if (effect := each.effect)):
            subjects = [_FATE_POINTS] if effect.points else []
            subjects += [Subject(effect.track, box) for box in effect.boxes]
            if effect.slot and lens.for_version(action).event(event) is event:
                subjects.append(Subject(slot=effect.slot))
            own = found.setdefault(effect.fighter, {})
            for subject in subjects:
                own.setdefault(subject, []).append(_Change(action.id, effect.verb, effect.points))
    return found
