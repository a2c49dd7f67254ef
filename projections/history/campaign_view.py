"""A campaign as it stood at one moment: what commands are decided against and pages are drawn from."""

from collections.abc import Iterable
from itertools import pairwise

from msgspec import Struct

from events import ids
from events.commands.corrections import Redo, ReturnTo, Undo
from events.commands.encounter import Close
from events.commands.ledger import Dispute
from events.ids import ActionId, SeatId
from projections.history import story
from projections.history.history import History
from projections.history.index import Entry, Topic
from projections.history.ledger import Seat
from projections.history.moment import Moment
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

    def _moved_to(self, moment: Moment) -> "CampaignView":
        return CampaignView(self.history, moment, story.state_after(moment.step, (self.moment.step, self.state)))

    def caught_up(self) -> "CampaignView":
        """Return the view of the history's latest moment."""
        return self._moved_to(self.history.head)

    def at(self, seq: int) -> "CampaignView":
        """Return the view after the last request that was whole at this seq."""
        return self._moved_to(self.history.at(min(seq, self.moment.seq)))

    def before(self, request: Moment) -> "CampaignView":
        return self._moved_to(self.history.before(request))

    def when_written(self, version: Action) -> "CampaignView":
        """Return the view just after the request that wrote this version."""
        return self.when_recorded(version.seq)

    def when_recorded(self, seq: int) -> "CampaignView":
        """Return the view just after the request that this record is part of."""
        return self.at(self.history.holding(seq).seq)

    def standing(self, action: ActionId) -> Action | None:
        """Return the version of an action that is in the story."""
        return self.history.standing(action, self.moment.seq)

    def latest(self, action: ActionId) -> Action | None:
        """Return the standing version, or else the one that was last taken back."""
        return self.history.latest(action, self.moment.seq)

    def sealed_up_to(self) -> tuple[int, ...]:
        """Return the place of the last sealed line. Opening an encounter seals the one before, up to its close."""
        encounters = self.state.encounters
        if len(encounters) < 2:
            return ()
        opening = ids.place(encounters[-1].id)
        # The request that opened it still knows the story before it, which saves walking back through the encounter.
        earlier = (step.action for step in story.backwards(self.history.holding(opening[0]).step))
        closes = (ids.place(action.id) for action in earlier if isinstance(action.command, Close))
        return next(place for place in closes if place < opening)

    def sealed(self, action: ActionId) -> bool:
        return ids.place(action) <= self.sealed_up_to()

    def users_of(self, throws: Iterable[Throw]) -> list[ActionId]:
        """Return the standing actions that count any of these dice as their own."""
        return [action for action in self.history.throws.owners(throws) if self.standing(action)]

    def that_stand(self, entries: Iterable[Entry]) -> list[Entry]:
        """Return those of these entries of the index that are in the story, in its order."""
        standing = (each for each in entries if self.history.stands(each, self.moment.seq))
        return sorted(standing, key=lambda each: ids.place(each.id))

    def find(self, topic: Topic, thing: str) -> list[Entry]:
        """Return the standing actions that did this to a thing, in the story's order."""
        return self.that_stand(self.history.index.find(topic, thing))

    def last_name(self, thing: str) -> str:
        """Return the name of a fighter or zone that may be gone."""
        known = self.find("named", thing) or self.history.index.find("named", thing)[:1]
        return known[-1].name if known else "someone"

    def request_that_removed(self, version: Action) -> Moment | None:
        """Return the last request that struck, undid or replaced this version."""
        changes = pairwise(each for each in self.history.versions(version.id) if each[0].seq <= self.moment.seq)
        return next(reversed([moment for (_, before), (moment, _) in changes if before is version]), None)

    def reversed_by(self, request: Moment) -> Moment | None:
        """Return the request that this undo took back, or that this redo brought back."""
        match request.asked.command:
            case Undo() if request.redo:
                return request.redo.top
            case Redo() if request.undo:
                return request.undo.top
        return None

    def returned_to(self, request: Moment) -> Moment | None:
        """Return the moment whose story came back, if this request is a `return_to`, or the undo or redo of one."""
        original = self.reversed_by(request) or request
        if not isinstance(command := original.asked.command, ReturnTo):
            return None
        return self.history.before(original) if isinstance(request.asked.command, Undo) else self.history.at(command.at)

    def offer_in(self, dispute: ActionId) -> str | None:
        """Return the key of the late invoke or stunt that a dispute asks for."""
        sent = self.history.holding(ids.place(dispute)[0]).asked.command
        return sent.offer if isinstance(sent, Dispute) else None

    def asks_on(self, action: ActionId) -> dict[ActionId, tuple[SeatId, str]]:
        """Return the waiting requests for a late invoke or stunt on this action's roll: who asks for what."""

        def roll_of(step: ActionId) -> ActionId | None:
            version = self.latest(step)
            return story.opener_of(version) if version else None

        waiting = (each for each in self.moment.ledger.disputes.waiting() if roll_of(each.action) == roll_of(action))
        return {each.id: (each.by, offer) for each in waiting if (offer := self.offer_in(each.id))}

    def seat_at(self, seat: SeatId, seq: int) -> Seat | None:
        """Return a seat as it was when this record was written."""
        moment = self.moment if seq >= self.moment.seq else self.history.holding(seq)
        return moment.ledger.seats.get(seat)
