"""A recap's sentences, and what stars and the GM's edits do to them."""

from collections.abc import Collection, Iterable, Iterator
from enum import IntEnum
from itertools import groupby

from msgspec import Struct, field
from msgspec.structs import replace

from events import ids
from events.ids import ActionId
from projections.history.ledger import SentenceEdit
from projections.recap.model import Highlight, Passage, ToldSentence


class Priority(IntEnum):
    """How much a sentence matters to a short recap. Those with higher numbers are dropped first."""

    ALWAYS = 0  # starred, or the GM said so
    CLIFFHANGER = 1  # the GM's last narration
    LASTING = 2
    FRAME = 3  # the GM's first narration
    TWIST = 4
    NARRATION = 5
    MOMENT = 6
    SECOND_MOMENT = 7
    ASIDE = 8


class Marks(Struct, frozen=True):
    """The stars and edits on one encounter's span."""

    stars: frozenset[ActionId] = frozenset()
    edits: dict[str, SentenceEdit] = field(default_factory=dict)

    @property
    def lines(self) -> frozenset[ActionId]:
        """The lines that must have a sentence. One that the GM has edited keeps it, though its star is taken off."""
        own = (key for key, each in self.edits.items() if each.tell == "always" and not each.after)
        return self.stars.union(filter(ids.is_action, own))

    def always_tell(self, sentence: str, starrable: bool = True) -> bool:
        """Return whether a sentence is told in every recap. The GM's edit counts for more than a star."""
        edit = self.edits.get(sentence)
        if edit and edit.tell != "usual":
            return edit.tell == "always"
        return starrable and ids.line_of(sentence) in self.stars


class Sentence(Struct, frozen=True):
    id: str
    text: str
    part: int = 0  # its index in `Facts.parts`
    narration: bool = False
    in_full: bool = True  # the full recap tells it in this place
    priority: Priority | None = None  # None if no short recap tells it
    short: str = ""  # its words in a short recap, if they differ
    moment: Highlight | None = None
    apart: bool = False  # in a paragraph of its own
    edit: SentenceEdit | None = None

    @property
    def line(self) -> ActionId:
        line = self.edit.line if self.edit else ids.line_of(self.id)
        assert line, "every id begins with an action's"
        return line

    @property
    def cut(self) -> bool:
        return self.edit is not None and self.edit.tell == "never"

    @property
    def always(self) -> bool:
        return self.priority is Priority.ALWAYS

    @property
    def said(self) -> str:
        """Its words in the full recap: the GM's, or else fatelog's."""
        return (self.edit and self.edit.text) or self.text

    @property
    def said_in_short(self) -> str:
        return (self.edit and self.edit.text) or self.short or self.text


def edited(sentences: Iterable[Sentence], marks: Marks, starrable: Collection[str] = ()) -> list[Sentence]:
    """Return the sentences with their marks on them. Those that are cut stay in the list.

    A star is only for those that are `starrable`, and not for one that sums several lines up.
    """
    found = []
    for each in sentences:
        always = marks.always_tell(each.id, each.id in starrable)
        each = replace(each, priority=Priority.ALWAYS, short="") if always else each
        found.append(replace(each, edit=marks.edits.get(each.id)))
    return found


def paragraph(sentences: Iterable[Sentence]) -> str:
    return " ".join(each.said for each in sentences if not each.cut)


def passages(told: Iterable[tuple[Sentence, str]]) -> Iterator[Passage]:
    """Join sentences, each given with its words, into paragraphs. Each narration stands alone."""
    for (narration, _), run in groupby(told, lambda each: (each[0].narration, each[0].apart)):
        sentences = [ToldSentence(each.id, text, each.always, bool(each.edit and each.edit.text)) for each, text in run]
        for together in ([each] for each in sentences) if narration else [sentences]:
            yield Passage(" ".join(each.text for each in together), narration, together)
