"""Deciding the actions of ordinary play, one after another, into a draft."""

from collections.abc import Collection

from commands.decide import decide
from commands.request.draft import Draft
from commands.write.admission import admit
from commands.write.live_dice import LiveRoller
from events import ids
from events.commands import StoryCommand
from events.commands.base import Rolling
from events.commands.encounter import Close
from events.errors import Refused
from events.ids import ActionId, RollId
from events.ledger import ActionTaken
from projections.history.campaign_view import CampaignView
from projections.history.ledger import Seat
from projections.lens.visibility import Lens


class Play:
    """Decides commands that are bound already, as those in a log are. No refusal names one of the `secrets`."""

    def __init__(self, view: CampaignView, draft: Draft, secrets: Collection[str] = ()) -> None:
        self.view, self.draft, self.state, self.secrets = view, draft, view.state, secrets
        self.undone_rolls = list(view.moment.undone_rolls)
        self.actions: list[ActionId] = []

    def act(self, command: StoryCommand, same_dice: bool = False) -> ActionId:
        """Add an action. If it is refused, the draft is as it was."""
        draft, kept = self.draft, len(self.draft.entries)
        action = ids.action_at(draft.next_seq)
        draft.add(action, ActionTaken(command, draft.rules))  # type: ignore[arg-type]
        try:
            roller = LiveRoller(draft, self.view.history.throws, self.undone_rolls, action, command, same_dice)
            events, self.state = decide(self.state, action, command, roller, draft.rules, self.secrets)
        except Refused:
            del draft.entries[kept:]
            raise
        draft.add(action, *events)
        if isinstance(command, Close):
            draft.reveal(action)
        self.actions.append(action)
        return action


class SeatPlay(Play):
    """Decides commands as a seat sends them: with names, and only those that the seat may send."""

    def __init__(self, view: CampaignView, seat: Seat, draft: Draft) -> None:
        self.lens = Lens(view, seat)
        super().__init__(view, draft, self.lens.secrets)

    def admit(self, command: StoryCommand, roll: RollId | None = None) -> StoryCommand:
        return admit(self.lens, self.state, command, roll)

    def perform(self, command: StoryCommand) -> ActionId:
        return self.act(self.admit(command), isinstance(command, Rolling) and command.same_dice)
