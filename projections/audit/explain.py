"""Explaining one roll, from its first die to its last box. Any other action is explained as a roll of one step."""

from collections.abc import Iterator

from msgspec import Struct

from events import ids
from events.errors import Missing
from events.field_markers import Audience
from events.ids import ActionId, FighterId
from events.ledger import DiceAssigned
from projections.audit import arithmetic, dice_evidence
from projections.audit.arithmetic import Term
from projections.audit.dice_evidence import Evidence, Source
from projections.audit.disputes import Flag, disputes
from projections.fold import fold
from projections.history import story
from projections.history.campaign_view import CampaignView
from projections.history.ledger import PUBLIC
from projections.history.story import Action, Step
from projections.lens.visibility import Lens
from projections.state import State
from projections.timeline import timeline
from projections.timeline.timeline import Line
from rules.stress import Boxes


# A fighter's stress, consequences, fate points and status at one point.
class Fitness(Struct, frozen=True):
    tracks: dict[str, Boxes]
    consequences: dict[str, str]
    fate_points: int
    mob_size: int | None
    status: str


# What one action did to one fighter.
class Difference(Struct, frozen=True):
    fighter: FighterId
    name: str
    before: Fitness
    after: Fitness


class Part(Struct, frozen=True):
    """One action of the roll."""

    line: Line
    rolled: Evidence | None
    same_dice: bool  # as a roll that was undone
    set_aside: tuple[Source, ...]  # thrown for this action, and left unused by a correction
    tries: tuple[Line, ...]  # every try, first to last, if there was more than one
    rows: tuple[Term, ...]
    changes: tuple[Difference, ...]
    point_boxes: bool  # each box holds one point


class Explanation(Struct, frozen=True):
    id: ActionId  # of its first action
    encounter: str | None
    exchange: int | None
    sealed: bool  # past correcting
    parts: tuple[Part, ...]
    disputes: tuple[Flag, ...]


def explain(lens: Lens, action_id: ActionId) -> Explanation:
    """Explain the roll that an action is part of. It may be any action of the roll, standing or not."""
    view = lens.view
    asked = view.latest(action_id)
    if asked is None or timeline.line(lens, action_id) is None:
        raise Missing("There is no such action in this campaign.")
    opener = story.opener_of(asked)
    members = sorted({action_id, *filter(view.latest, view.history.steps_of_roll(opener))}, key=ids.place)
    public = Lens(view, PUBLIC) if lens.seat.gm else None
    placed = [
        (line, action, before)
        for action, before in _with_states_before(view, members)
        if (line := timeline.line(lens, action.id, public=public))
    ]
    _, first, before = placed[0]
    fight = fold(before, first.events).fight
    return Explanation(
        first.id,
        fight.name if fight else None,
        fight.exchange if fight and not fight.is_scene else None,
        view.sealed(first.id),
        tuple(_part(lens, *each) for each in placed),
        tuple(disputes(lens, set(members))),
    )


def _with_states_before(view: CampaignView, members: list[ActionId]) -> Iterator[tuple[Action, State]]:
    """Yield each action with the state before it: in the story as it stands, or else as it was when it last stood."""
    standing = {step.action.id: step for step in story.split(view.moment.step, members[0])[1]}
    for member in members:
        step = standing.get(member) or _as_it_last_stood(view, member)
        yield step.action, story.state_after(step.previous)


def _as_it_last_stood(view: CampaignView, action: ActionId) -> Step:
    history = view.history
    versions = [version for version in history.versions(action) if version[0].seq <= view.moment.seq]
    taken_back = versions[-1][0]
    return story.split(history.before(taken_back).step, action)[1][0]


def _part(lens: Lens, line: Line, action: Action, before: State) -> Part:
    seen, history = lens.action(action), lens.view.history
    assert seen, "it has a line"
    used, first_version = line.dice, history.versions(action.id)[0][1]
    unused = (
        throw
        for throw in history.throws.of(action.id)
        if throw.seq <= lens.view.moment.seq and not (used and throw.seq in used.records)
    )
    lens_then = lens.for_version(action)
    # An action that rewrites a hidden sheet must not show what that held.
    rewrites = action.command.audience is Audience.WHOLE_SHEET
    shown = (lens_then.also_hiding(before.hidden) if rewrites else lens_then).state(before)
    return Part(
        line,
        dice_evidence.for_dice(lens, used) if used else None,
        bool(first_version and any(isinstance(each, DiceAssigned) for each in first_version.noted)),
        tuple(dice_evidence.for_throw(lens, throw) for throw in unused),
        tries(lens, action.id),
        arithmetic.rows(lens_then, seen, shown),
        tuple(_changes(shown, lens_then.state(fold(before, action.events)))),
        before.options.stress == "points",
    )


def tries(lens: Lens, action: ActionId) -> tuple[Line, ...]:
    """Return the lines of every try at this roll, first to last, or none if the seat sees only one."""
    throws = lens.view.history.throws
    while earlier := throws.first_try(action):
        action = earlier
    chain = [action]
    while later := throws.second_try(chain[-1]):
        chain.append(later)
    lines = tuple(line for each in chain if (line := timeline.line(lens, each))) if len(chain) > 1 else ()
    return lines if len(lines) > 1 else ()


def _fitness(state: State, fighter_id: FighterId) -> Fitness:
    fighter = state.fighters[fighter_id]
    return Fitness(
        fighter.tracks,
        {slot: aspect.text for slot, aspect in state.consequences(fighter_id).items()},
        fighter.points,
        fighter.members if fighter.nameless else None,
        fighter.status,
    )


def _changes(before: State, after: State) -> Iterator[Difference]:
    for key, fighter in after.fighters.items():
        if key in before.fighters and (old := _fitness(before, key)) != (new := _fitness(after, key)):
            yield Difference(key, fighter.name, old, new)
