"""Only a reveal reveals: when a correction takes a hiding away, what was written under it stays the GM's."""

from collections.abc import Iterator

from events import ids
from events.commands.roster import Edit
from events.commands.secrets import Hide
from events.introspection import secret_id_fields
from events.story.aspects import AspectCreated, AspectReworded
from events.story.proposals import ChangeProposed, EditReported
from events.story.roster import SheetWritten
from events.story.secrets import SecretHidden, SecretRevealed
from events.story.turns import ObjectsSet, OrderSet, TurnBegan, TurnEnded
from projections.history.campaign_view import CampaignView
from projections.history.story import Action
from projections.lens.secrecy import no_longer_hidden
from projections.state import State

_TURNS = (TurnBegan, TurnEnded, OrderSet, ObjectsSet)


def _written_on(action: Action) -> Iterator[str]:
    """Yield the fighters whom it names other than in passing the turn, and the sheets that it writes on."""
    for event in action.events:
        for each in () if isinstance(event, _TURNS) else secret_id_fields(type(event)):
            yield from each.shape.ids_in(getattr(event, each.name))
        match event:
            case (
                SheetWritten()
                | ChangeProposed()
                | EditReported()
                | AspectReworded(slot=None)
                | AspectCreated(sort="character")
            ):
                if event.fighter:
                    yield ids.sheet(event.fighter)


class LostHidings:
    """The fighters and sheets that were hidden when this part of the story was written, and would now be in sight."""

    def __init__(self, view: CampaignView, restored: Action | None) -> None:
        self._subjects: set[str] = set()
        if restored:
            self._subjects |= no_longer_hidden(view) & view.when_written(restored).state.hidden

    def note(self, old: Action, dropped: bool, state: State) -> None:
        """Note what an action hid or revealed. `state` is the corrected one after it.

        A `join` that is amended does not count: that is the GM saying who may see the fighter.
        """
        for event in old.events:
            if isinstance(event, SecretHidden) and (dropped or isinstance(old.command, Hide | Edit)):
                self._subjects.add(event.subject)
            elif isinstance(event, SecretRevealed):
                self._subjects.discard(event.subject)
        self._subjects -= state.hidden

    def needed_before(self, old: Action, state: State) -> list[Hide]:
        written = self._subjects.intersection(_written_on(old)) - state.hidden if self._subjects else ()
        due = (each for each in sorted(written) if ids.owner(each) in state.fighters)
        return [Hide(fighter=each) if ids.is_fighter(each) else Hide(sheet=ids.owner(each)) for each in due]
