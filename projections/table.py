"""A campaign as it stood at one moment: what commands are decided against and pages are drawn from."""

from msgspec import Struct

from events import ids
from events.commands.scene import Close
from events.ids import ActionId
from projections import story
from projections.history import History, Moment
from projections.state import EMPTY, State
from projections.story import Action


class Table(Struct, frozen=True, eq=False):
    history: History
    moment: Moment
    state: State

    @classmethod
    def empty(cls) -> "Table":
        history = History()
        return cls(history, history.head, EMPTY)

    def moved_to(self, moment: Moment) -> "Table":
        return Table(self.history, moment, story.state_after(moment.step, (self.moment.step, self.state)))

    def caught_up(self) -> "Table":
        return self.moved_to(self.history.head)

    def at(self, seq: int) -> "Table":
        return self.moved_to(self.history.at(min(seq, self.moment.seq)))

    def sealed(self, action: ActionId) -> bool:
        """Opening an encounter seals the one before it, up to its close."""
        chapters = self.state.chapters
        if len(chapters) < 2 or ids.place(action) >= ids.place(chapters[-1].id):
            return False
        before, _ = story.split(self.moment.step, chapters[-1].id)
        close = next(step for step in story.backwards(before) if isinstance(step.action.command, Close))
        return ids.place(action) <= ids.place(close.action.id)

    def standing(self, action: ActionId) -> Action | None:
        return self.history.standing(action, self.moment.seq)

    def latest(self, action: ActionId) -> Action | None:
        """The standing version, or else the one last taken back."""
        return self.history.latest(action, self.moment.seq)
