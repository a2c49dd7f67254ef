"""The context in which one action's sentences are made: its events, and the names of the things in it."""

from collections.abc import Callable, Sequence

from events.base import StoryEvent
from events.commands.story import SHEET_EDITS
from events.ids import FighterId
from events.story.notes import Narrated
from events.values import Sheet
from projections.words import boxes, in_plural
from rules.options import Stress
from rules.stress import rolls_up

Names = Callable[[str | None], str]

ASIDES = {
    "out_of_turn": "(Out of turn.)",
    "twice": "(A second action.)",
    "out_of_range": "(Out of range.)",
    "tagged": "(Tagged, for +2 difficulty.)",
}


class PluralName(str):
    """A name such as Dock Guards, whose verbs must agree with it."""


def ending(text: str) -> str:
    """Return the end of a sentence: a full stop, or a colon and the user's text if there is any."""
    if not text:
        return "."
    return f": {text}" if text.endswith((".", "!", "?", "…")) else f": {text}."


class SentenceContext:
    """What each `tell` function knows about the action that its event belongs to."""

    def __init__(
        self,
        do: str,
        events: Sequence[StoryEvent],
        name: Names,
        stress: Callable[[], Stress],
        sheet_before: Callable[[FighterId], Sheet | None],
        knew_name: Callable[[FighterId], bool],
        narration: Callable[[Narrated], str],
    ) -> None:
        """`sheet_before` returns None for a sheet that this seat never saw, and `knew_name` False for such a name."""
        self.do, self.events, self._name, self.stress, self.sheet_before = do, events, name, stress, sheet_before
        self.knew_name, self.narration = knew_name, narration
        self.edits_sheet = do in SHEET_EDITS
        self._named: set[str] = set()

    def name(self, key: str | None) -> str:
        """Return the name for an id, and remember it for `with_agreement`."""
        found = self._name(key)
        self._named.add(found)
        return found

    def with_agreement(self, text: str) -> str:
        """Make the text's verb and possessives agree with any plural names in it."""
        subject = max((name for name in self._named if text.startswith(f"{name} ")), key=len, default="")
        for name in self._named:
            if isinstance(name, PluralName):
                text = in_plural(text, name, leads=name == subject)
        return text

    def marks_boxes(self, fighter: FighterId, track: str, marked: tuple[int, ...], absorbed: int) -> str:
        """Return the sentence for marking boxes on a track."""
        higher = len(marked) == 1 and rolls_up(marked, absorbed, self.stress())
        note = f" ({absorbed} rolls up)" if higher else ""
        return f"{self.name(fighter)} marks {track} {boxes(marked)}{note}."

    def has(self, kind: type[StoryEvent]) -> bool:
        return any(isinstance(event, kind) for event in self.events)
