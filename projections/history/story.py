"""The story: the actions that stand, in order, as a linked list of steps that its versions share."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from events import ids
from events.base import LedgerEvent, StoryEvent
from events.commands import AnyCommand
from events.ids import ActionId, SeatId
from events.story.base import RollEvent
from projections.fold import fold
from projections.state import EMPTY, State
from rules.options import RulesVersion

# Every 16th step keeps its state, so any other state is a short fold away and memory stays small.
CHECKPOINT_EVERY = 16
# A larger state is kept less often, or memory would grow with the square of its size.
USUAL_SIZE = 128


class Action(Struct, frozen=True, gc=False):
    """One version of an action: its command and its events. A correction makes a new version with the same id."""

    id: ActionId
    seq: int  # of its `action.taken` record
    by: SeatId
    at: str
    command: AnyCommand
    rules: RulesVersion
    events: tuple[StoryEvent, ...]
    noted: tuple[LedgerEvent, ...] = ()  # its ledger events, which undo does not take back


class Step(Struct, eq=False):
    """An action in its place in a story."""

    action: Action
    previous: "Step | None"
    depth: int
    checkpoint: State | None = None

    def __repr__(self) -> str:
        return f"Step({self.action.id}, depth={self.depth})"


def extended(step: Step | None, action: Action) -> Step:
    """Return the story with this action appended."""
    return Step(action, step, step.depth + 1 if step else 1)


def backwards(step: Step | None) -> Iterator[Step]:
    while step:
        yield step
        step = step.previous


def same(one: Step | None, other: Step | None) -> bool:
    """Return whether two stories hold the very same actions. Undo and redo make new steps for an equal story."""
    while one is not other:
        if not (one and other and one.depth == other.depth and one.action is other.action):
            return False
        one, other = one.previous, other.previous
    return True


def split(last: Step | None, action: ActionId) -> tuple[Step | None, list[Step]]:
    """Return the last step before this action's position, and the steps from that position on, in order."""
    place, later = ids.place(action), []
    while last and ids.place(last.action.id) >= place:
        later.append(last)
        last = last.previous
    return last, later[::-1]


def edited(last: Step | None, changes: Mapping[ActionId, Action | None]) -> Step | None:
    """Return the story with these actions inserted or replaced. An id that maps to None is removed."""
    step, later = split(last, min(changes, key=ids.place))
    actions = {each.action.id: each.action for each in later} | dict(changes)
    for action_id in sorted(actions, key=ids.place):
        if action := actions[action_id]:
            step = extended(step, action)
    return step


def state_after(last: Step | None, known: tuple[Step | None, State] = (None, EMPTY)) -> State:
    """Return the state after a step, folding from the nearest checkpoint, or from `known` if that is nearer."""
    unfolded = []
    step = last
    while step and step is not known[0] and step.checkpoint is None:
        unfolded.append(step)
        step = step.previous
    state = known[1] if step is known[0] else step.checkpoint if step and step.checkpoint else EMPTY
    for step in reversed(unfolded):
        state = fold(state, step.action.events)
        if step.depth % CHECKPOINT_EVERY == 0 and step.depth % _checkpoint_spacing(state) == 0:
            step.checkpoint = state
    return state


def _checkpoint_spacing(state: State) -> int:
    """Return how many steps apart the checkpoints of a state of this size are."""
    size = len(state.aspects) + len(state.hidden) + len(state.open_rolls)
    return CHECKPOINT_EVERY << (size // USUAL_SIZE).bit_length()


def opener_of(action: Action) -> ActionId:
    """Return the id of the action that opened the roll which this one is part of, or else its own id."""
    return next((ids.opener(each.roll) for each in action.events if isinstance(each, RollEvent)), action.id)
