"""A campaign as it stood at one moment: what commands are decided against and pages are drawn from."""

from collections.abc import Iterable

from msgspec import Struct

from events import ids
from events.commands.encounter import Close
from events.ids import ActionId
from projections.history import story
from projections.history.history import History, Moment
from projections.history.story import Action
from projections.history.throws import Throw
from projections.state import EMPTY, State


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

    def first_unsealed(self) -> tuple[int, ...]:
        """Opening an encounter seals the one before, up to its close. Only lines past this place can be corrected."""
        chapters = self.state.chapters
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

    def last_name(self, thing: str) -> str:
        """Of a fighter or zone that may be gone. A renaming that was taken back does not count."""
        versions = self.history.names.get(thing, ())
        standing = (name for version, name in reversed(versions) if self.standing(version.id) is version)
        return next(standing, versions[0][1] if versions else "someone")

    def standing(self, action: ActionId) -> Action | None:
        return self.history.standing(action, self.moment.seq)

    def latest(self, action: ActionId) -> Action | None:
        """The standing version, or else the one last taken back."""
        return self.history.latest(action, self.moment.seq)
