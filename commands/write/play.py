"""Deciding the actions of ordinary play, one after another, into a draft."""

from collections.abc import Collection

from msgspec import Struct

from commands.decide import decide
from commands.request.draft import Draft
from commands.write.admission import admit
from commands.write.live_dice import LiveRoller
from events import ids
from events.commands import StoryCommand
from events.commands.base import Rolling
from events.commands.encounter import Close
from events.commands.rolls import Resolve
from events.commands.story import roll_of
from events.errors import Refused, StillWaiting
from events.ids import ActionId, FighterId, RollId
from events.ledger import ActionTaken
from projections.history.campaign_view import CampaignView
from projections.history.ledger import Seat
from projections.lens.visibility import Lens
from projections.queries.waiting import SentStep, Waiting, steps_sent
from projections.words import listed


class Seating(Struct, frozen=True):
    """What the log does not say about a request: who has a player to ask, and whether anyone is waited for."""

    seated: frozenset[FighterId] = frozenset()
    live: bool = False  # a script waits for nobody


class Play:
    """Decides commands that are bound already, as those in a log are. No refusal names one of the `secrets`."""

    def __init__(self, view: CampaignView, draft: Draft, secrets: Collection[str] = ()) -> None:
        self.view, self.draft, self.state, self.secrets = view, draft, view.state, secrets
        self.undone_rolls, self.usual = list(view.moment.undone_rolls), view.moment.ledger.usual_rules
        self.actions: list[ActionId] = []
        self.commands: list[StoryCommand] = []  # of those actions

    def act(self, command: StoryCommand, same_dice: bool = False) -> ActionId:
        """Add an action. If it is refused, the draft is as it was."""
        draft, kept = self.draft, len(self.draft.entries)
        action = ids.action_at(draft.next_seq)
        draft.add(action, ActionTaken(command, draft.rules))  # type: ignore[arg-type]
        try:
            roller = LiveRoller(draft, self.view.history.throws, self.undone_rolls, action, command, same_dice)
            events, self.state = decide(self.state, action, command, roller, draft.rules, self.secrets, self.usual)
        except Refused:
            del draft.entries[kept:]
            raise
        draft.add(action, *events)
        if isinstance(command, Close):
            draft.reveal(action)
        self.actions.append(action)
        self.commands.append(command)
        return action

    def steps_so_far(self, roll: RollId) -> list[StoryCommand]:
        """Return this request's commands that opened the roll, or were steps of it."""
        made, opener = zip(self.actions, self.commands, strict=True), ids.opener(roll)
        return [command for action, command in made if action == opener or roll_of(command) == roll]


class SeatPlay(Play):
    """Decides commands as a seat sends them: with names, and only those that the seat may send."""

    def __init__(self, view: CampaignView, seat: Seat, draft: Draft, seating: Seating) -> None:
        self.lens, self.seated, self._live = Lens(view, seat), seating.seated, seating.live
        super().__init__(view, draft, self.lens.secrets)

    def admit(self, command: StoryCommand, roll: RollId | None = None) -> StoryCommand:
        bound = admit(self.lens, self.state, command, roll)
        if self._live and isinstance(bound, Resolve) and bound.attack and not bound.override:
            awaited = self.waiting_on(bound.attack).before_resolve(self.lens.seat)
            if awaited:
                raise StillWaiting(self.waits_for(awaited))
        return bound

    def steps_sent(self, roll: RollId) -> list[SentStep]:
        return [*steps_sent(self.view, roll), *(SentStep(self.lens.seat.id, each) for each in self.steps_so_far(roll))]

    def waiting_on(self, roll: RollId) -> Waiting:
        return Waiting(self.state, self.state.open_rolls[roll], self.seated, self.steps_sent(roll))

    def waits_for(self, fighters: list[FighterId]) -> str:
        names = ("the GM" if each in self.secrets else self.state.fighters[each].name for each in fighters)
        return f"The roll is waiting for {listed(list(dict.fromkeys(names)))} to invoke or accept it."

    def perform(self, command: StoryCommand) -> ActionId:
        return self.act(self.admit(command), isinstance(command, Rolling) and command.same_dice)
