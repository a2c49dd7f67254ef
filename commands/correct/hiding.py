"""Only a reveal reveals: when a correction takes a hiding away, what was written under it stays the GM's."""

from collections.abc import Iterator

from events import ids
from events.base import StoryEvent
from events.commands.secrets import Hide
from events.ids import FighterId
from events.story.aspects import AspectCreated, AspectReworded
from events.story.encounter import TermsAgreed
from events.story.harm import ConsequenceTaken
from events.story.points import Compelled
from events.story.proposals import ChangeProposed
from events.story.roster import FighterRenamed, SheetWritten
from events.story.secrets import SecretHidden, SecretRevealed
from events.story.tasks import TaskBegun
from projections.history.story import Action
from projections.state import State


def _written_on(event: StoryEvent) -> Iterator[str | None]:
    """Yield the fighters and sheets whose hiding would have kept this event's words from the players."""
    match event:
        case SheetWritten() | ChangeProposed() | AspectReworded(slot=None) | AspectCreated(sort="character"):
            if event.fighter:
                yield from (event.fighter, ids.sheet(event.fighter))
        case AspectCreated() | AspectReworded() | ConsequenceTaken() | Compelled() | TermsAgreed() | FighterRenamed():
            yield event.fighter
        case TaskBegun():
            yield from (event.by, event.opponent, event.place)


class LostHidings:
    """The fighters and sheets that the old story has hidden at this point, and the corrected one has not."""

    def __init__(self) -> None:
        self._subjects: set[str] = set()

    def note(self, old: Action, dropped: bool, state: State) -> None:
        """`state` is the corrected one, after this action. An edit that is amended to show something does reveal it."""
        for event in old.events:
            if isinstance(event, SecretHidden) and (dropped or isinstance(old.command, Hide)):
                self._subjects.add(event.subject)
            elif isinstance(event, SecretRevealed):
                self._subjects.discard(event.subject)
        self._subjects -= state.hidden

    def needed_before(self, old: Action, state: State) -> list[Hide]:
        written = {each for event in old.events for each in _written_on(event)} if self._subjects else set()
        due = (each for each in sorted(self._subjects & written) if each and ids.owner(each) in state.fighters)
        return [Hide(fighter=FighterId(each)) if ids.is_fighter(each) else Hide(sheet=ids.owner(each)) for each in due]
