"""A campaign as it stood at one moment: what commands are decided against and pages are drawn from."""

from collections.abc import Iterable
from itertools import pairwise

from msgspec import Struct

from events import ids
from events.commands.corrections import ReturnTo, Undo
from events.commands.encounter import Close
from events.commands.ledger import Dispute
from events.ids import ActionId, SeatId
from projections.history import story
from projections.history.history import History, Moment
from projections.history.ledger import Seat
from projections.history.story import Action
from projections.history.throws import Throw
from projections.state import EMPTY, State


class CampaignView(Struct, frozen=True, eq=False):
    history: History
    moment: Moment
    state: State

    @classmethod
    def empty(cls) -> "CampaignView":
        history = History()
        return cls(history, history.head, EMPTY)

    def moved_to(self, moment: Moment) -> "CampaignView":
        return CampaignView(self.history, moment, story.state_after(moment.step, (self.moment.step, self.state)))

    def caught_up(self) -> "CampaignView":
        return self.moved_to(self.history.head)

    def at(self, seq: int) -> "CampaignView":
        return self.moved_to(self.history.at(min(seq, self.moment.seq)))

    def first_unsealed(self) -> tuple[int, ...]:
        """Opening an encounter seals the one before, up to its close. Only lines past this place can be corrected."""
        chapters = self.state.encounters
        if len(chapters) < 2:
            return ()
        # The request that opened it still knows the story before it, which saves walking back through the encounter.
        opened = self.history.holding(ids.place(chapters[-1].id)[0])
        close = next(
            step
            for step in story.backwards(opened.step)
            if isinstance(step.action.command, Close) and ids.place(step.action.id) < ids.place(chapters[-1].id)
        )
        return ids.place(close.action.id)

    def sealed(self, action: ActionId) -> bool:
        return ids.place(action) <= self.first_unsealed()

    def users_of(self, throws: Iterable[Throw]) -> list[ActionId]:
        """The standing actions that count any of these dice as their own."""
        wanted, owned = set(throws), list(self.history.throws.own.items())
        return [action for action, own in owned if not wanted.isdisjoint(own) and self.standing(action)]

    def that_stand(self, versions: Iterable[Action]) -> list[Action]:
        """In the story's order."""
        return sorted(
            (each for each in versions if self.standing(each.id) is each), key=lambda each: ids.place(each.id)
        )

    def taker_back(self, version: Action) -> Moment | None:
        """The last request that struck, undid or replaced this version."""
        changes = pairwise(each for each in self.history.lines.get(version.id, ()) if each[0].seq <= self.moment.seq)
        return next(reversed([moment for (_, before), (moment, _) in changes if before is version]), None)

    def reversed_by(self, request: Moment) -> Moment | None:
        """What an undo took back, or a redo brought back."""
        stack = {"undo": request.redo, "redo": request.undo}.get(request.asked.command.do)
        return stack.top if stack else None

    def returned_to(self, request: Moment) -> Moment | None:
        """The moment whose story came back with this request, if it is a `return_to`, or the undo or redo of one."""
        original = self.reversed_by(request) or request
        if not isinstance(command := original.asked.command, ReturnTo):
            return None
        return self.history.at(original.actions[0].seq - 1 if isinstance(request.asked.command, Undo) else command.at)

    def offer_in(self, dispute: ActionId) -> str | None:
        """The key of the late invoke or stunt that it asks for."""
        sent = self.history.holding(ids.place(dispute)[0]).asked.command
        return sent.offer if isinstance(sent, Dispute) else None

    def asks_on(self, action: ActionId) -> dict[ActionId, tuple[SeatId, str]]:
        """The waiting requests for a late invoke or stunt, from any step of this action's roll: who asks for what."""

        def roll_of(step: ActionId) -> ActionId | None:
            version = self.latest(step)
            return story.opener_of(version) if version else None

        waiting = (each for each in self.moment.ledger.disputes.waiting() if roll_of(each.action) == roll_of(action))
        return {each.id: (each.by, offer) for each in waiting if (offer := self.offer_in(each.id))}

    def namings(self, thing: str) -> list[tuple[Action, str]]:
        """Of a fighter or a zone, in the story's order. One that was taken back does not count."""
        found = (each for each in self.history.index.names.get(thing, ()) if self.standing(each[0].id) is each[0])
        return sorted(found, key=lambda each: ids.place(each[0].id))

    def last_name(self, thing: str) -> str:
        """Of a fighter or zone that may be gone."""
        known = self.namings(thing) or self.history.index.names.get(thing, [])[:1]
        return known[-1][1] if known else "someone"

    def seat_at(self, seat: SeatId, seq: int) -> Seat | None:
        """As it was when this record was written."""
        return self.history.holding(min(seq, self.moment.seq)).ledger.seats.get(seat)

    def standing(self, action: ActionId) -> Action | None:
        return self.history.standing(action, self.moment.seq)

    def latest(self, action: ActionId) -> Action | None:
        """The standing version, or else the one last taken back."""
        return self.history.latest(action, self.moment.seq)
