"""Deciding a request of ordinary play."""

import itertools
from collections.abc import Collection, Sequence

from commands.decide import decide
from commands.decide.start_plan import start_plan
from commands.request.draft import Draft, first_of
from commands.write.admission import admit
from events import ids
from events.commands import StoryCommand
from events.commands.attacks import Attack, Hit
from events.commands.encounter import Close
from events.commands.harm import Absorb
from events.commands.plans import Reinforce, Start
from events.commands.rolls import Resolve
from events.commands.story import FollowUp
from events.errors import Changed, ChoiceNeeded, FatelogError, Refused
from events.ids import ActionId, FighterId, RollId
from events.ledger import ActionTaken, DiceAssigned, DiceRetried
from events.values import Dice
from projections.history.campaign_view import CampaignView
from projections.history.ledger import Seat
from projections.history.throws import dice_of
from projections.lens.visibility import Lens
from projections.matchups import damage_dice
from projections.open_rolls import OpenTask
from projections.queries import harm
from projections.queries.attacks import may_trade
from projections.queries.rolls import matching_undone_roll
from projections.state import State


class _LiveRoller:
    def __init__(self, play: "Play", action: ActionId, command: StoryCommand, same_dice: bool) -> None:
        self.play, self.action, self.do, self.same_dice = play, action, command.do, same_dice
        self.typed: str | int | None = getattr(command, "dice", None)

    def none_due(self) -> None:
        if self.typed is not None:
            raise Refused("No dice are due here, so leave them out.", "dice")

    def roll(self, count: int, fighter: FighterId) -> Dice:
        draft, throws = self.play.draft, self.play.view.history.throws
        first = matching_undone_roll(self.play.undone_rolls, self.do, fighter)
        before = dice_of(first) if first else None
        if self.same_dice and (before is None or self.typed is not None):
            fault = "Give dice, or ask for the same ones, but not both." if before else "No such roll was just undone."
            raise Refused(fault, "dice")
        if first is None or before is None:
            return first_of([draft.throw(self.action, count, self.typed)], count)

        self.play.undone_rolls.remove(first)
        if not self.same_dice:
            dice = first_of([draft.throw(self.action, count, self.typed)], count)
            if self.typed is None or throws.at(before[1].records[0]).server or dice.total != before[1].total:
                draft.add(self.action, DiceRetried(first.id))
            return dice
        pool = list(dict.fromkeys([*(throws.at(seq) for seq in before[1].records), *throws.of(first.id)]))
        draft.add(self.action, *(DiceAssigned(self.action, throw.seq) for throw in pool))
        if missing := count - first_of(pool, count).count:
            pool.append(draft.throw(self.action, missing, None))
        return first_of(pool, count)


class Play:
    """Adds one action after another to a draft."""

    def __init__(self, view: CampaignView, draft: Draft, secrets: Collection[str] = ()) -> None:
        self.view, self.draft, self.state, self.secrets = view, draft, view.state, secrets
        self.undone_rolls = list(view.moment.undone_rolls)
        self.actions: list[ActionId] = []

    def act(self, command: StoryCommand, same_dice: bool = False) -> None:
        """`command` is bound. If it is refused, the draft is as it was."""
        draft, kept = self.draft, len(self.draft.entries)
        action = ids.action_at(draft.next_seq)
        draft.add(action, ActionTaken(command, draft.rules))  # type: ignore[arg-type]
        try:
            roller = _LiveRoller(self, action, command, same_dice)
            events, self.state = decide(self.state, action, command, roller, draft.rules, self.secrets)
        except Refused:
            del draft.entries[kept:]
            raise
        draft.add(action, *events)
        if isinstance(command, Close):
            draft.reveal(action)
        self.actions.append(action)


class _PlanRunner:
    """Sets a plan out as further actions of the request that started it."""

    def __init__(self, lens: Lens, play: Play) -> None:
        self._lens, self._play = lens, play

    @property
    def state(self) -> State:
        return self._play.state

    def perform(self, command: StoryCommand) -> ActionId:
        self._play.act(admit(self._lens, self.state, command, None))
        return self._play.actions[-1]


class _Probe:
    """Stand-in dice, to find what is wrong with a request whatever is rolled."""

    def __init__(self, pattern: str) -> None:
        self._faces = itertools.cycle(pattern)

    def faces(self, number: int, count: int) -> str:
        return next(self._faces) * count

    def reveal(self) -> str:
        return ""

    def commit(self) -> str:
        return ""


def play(
    view: CampaignView, seat: Seat, commands: Sequence[StoryCommand], draft: Draft
) -> tuple[list[ActionId], str | None]:
    """The actions made, and why the request stopped short, if it did.

    Drawn dice are always logged, or a refusal would be a free look at them. So a request is refused for what is
    wrong whatever the dice show, and one that fails because of them is kept as far as it got.
    """
    if len(commands) > 1 and any(getattr(command, "dice", 0) is None for command in commands[:-1]):
        _refuse_if_hopeless(view, seat, commands)
    return _run(view, seat, commands, draft, keep_drawn=True)


def _refuse_if_hopeless(view: CampaignView, seat: Seat, commands: Sequence[StoryCommand]) -> None:
    refusals = []
    for pattern in ("+-+", "0", "-+-", "+0-", "+"):
        try:
            made, stopped = _run(view, seat, commands, Draft(view.moment, _Probe(pattern)), keep_drawn=False)
        except FatelogError as refusal:
            refusals.append(refusal)
        else:
            # A pause before the last command says nothing about those behind it.
            if stopped is None or len(made) == len(commands) - 1:
                return
    # What `seen` is compared with came from the stand-in dice, if the refusals differ.
    found = {each.now if isinstance(each, Changed) else None for each in refusals}
    if refusals and not (isinstance(refusals[0], Changed) and len(found) > 1):
        raise refusals[0]


def _run(
    view: CampaignView, seat: Seat, commands: Sequence[StoryCommand], draft: Draft, keep_drawn: bool
) -> tuple[list[ActionId], str | None]:
    lens = Lens(view, seat)
    session = Play(view, draft, lens.secrets)
    own: RollId | None = None  # the roll that this request opened or last stepped
    rolled = False
    for command in commands:
        if (
            isinstance(command, Absorb)
            and rolled
            and command.attack in (None, own)
            and own not in session.state.open_rolls
        ):
            continue  # the attack missed, or dealt nothing
        try:
            bound = admit(lens, session.state, command, own)
            if getattr(command, "auto", False):
                _stop_for_choice(session.state, bound, typed=getattr(commands[0], "dice", None) is not None)
            session.act(bound, getattr(command, "same_dice", False))
        except FatelogError as refusal:
            paused = isinstance(refusal, ChoiceNeeded) and (rolled or getattr(command, "auto", False))
            if session.actions and (paused or (keep_drawn and draft.drawn)):
                return session.actions, str(refusal)
            raise
        if isinstance(bound, Start | Reinforce):
            start_plan(_PlanRunner(lens, session), bound)
        elif isinstance(bound, FollowUp):
            own = bound.attack
        elif isinstance(bound, Attack | Hit) or ids.roll(session.actions[-1]) in session.state.open_rolls:
            own = ids.roll(session.actions[-1])
        rolled = isinstance(bound, Resolve)
    return session.actions, None


def _stop_for_choice(state: State, command: StoryCommand, typed: bool) -> None:
    """`typed`: the attack was rolled at the table, so its damage dice probably will be too."""
    assert isinstance(command, FollowUp) and command.attack
    roll = state.open_rolls[command.attack]
    if isinstance(roll, OpenTask):
        return
    if isinstance(command, Resolve) and may_trade(roll):
        raise ChoiceNeeded("A hit with style: a shift can be traded for a boost.")
    if isinstance(command, Resolve) and typed and command.dice is None and damage_dice(state, roll):
        raise ChoiceNeeded("The damage dice are still to be rolled.")
    if isinstance(command, Absorb) and roll.stage == "absorb" and harm.has_choice(state, roll):
        raise ChoiceNeeded("The defender has to choose how to absorb it.")
