"""The sentences of a recap as the GM edits them, and the edits that have been made."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from events import ids
from events.ids import ActionId
from projections.history import story
from projections.history.ledger import SentenceEdit
from projections.lens.visibility import Lens
from projections.recap import Selection
from projections.recap.opening_paragraph import WHOLE
from projections.recap.originals import Originals
from projections.recap.segment_recaps import SegmentRecap
from projections.recap.sentences import Sentence


class ListedSentence(Struct, frozen=True):
    id: str
    episode: str
    section: str
    text: str
    original: str  # fatelog's own words; none for a sentence that the GM added
    told: Literal["short", "full", "no"]  # the shortest recap of this scope that tells it
    in_short: str  # its words in the short recap, if they differ
    narration: bool
    starred: bool
    edited: bool
    cut: bool
    facts_changed: bool  # since the GM reworded it
    withheld: str  # the GM's words, if they are kept from the players because something has been hidden since


def sentences(selection: Selection) -> list[ListedSentence]:
    """Return every sentence that can be edited. The selection must be of the players' copy."""
    originals, ledger = Originals(selection.lens.view), selection.lens.view.moment.ledger
    passages = (
        told for episode in selection.recap("short").episodes for part in episode.sections for told in part.passages
    )
    in_short = {each.id: each.text for told in passages for each in told.sentences}
    found: dict[str, ListedSentence] = {}
    for segment in selection.segments:
        in_short.update((each.id, each.said) for each in segment.text.opening if each.priority is not None)
        for section, each in _with_sections(segment):
            edit = ledger.recap_edits.get(each.id)
            listed = ListedSentence(
                each.id,
                segment.episode.name,
                section,
                each.said,
                each.text,
                "no" if each.cut else "short" if each.id in in_short else "full" if each.in_full else "no",
                words if (words := in_short.get(each.id, "")) != each.said else "",
                each.narration,
                starred=each.always and bool(each.text and ledger.stars.starred_by(each.line)),
                edited=edit is not None and _kind(edit) is not None,
                cut=each.cut,
                facts_changed=edit is not None and originals.has_changed(edit),
                withheld=edit.text if edit and originals.is_withheld(edit) else "",
            )
            found.setdefault(each.id, listed)
    return list(found.values())


def _with_sections(segment: SegmentRecap) -> Iterator[tuple[str, Sentence]]:
    text = segment.text
    yield from (("Opening", each) for each in text.opening)
    yield from ((text.titles[each.part], each) for each in text.story)
    yield from (("Moments", each) for each in text.moments)


class ListedEdit(Struct, frozen=True):
    """One edit that is in force."""

    sentence: str
    kind: Literal["added", "reworded", "cut", "kept"]
    text: str  # the GM's words
    original: str | None  # fatelog's words now. None if it no longer has this sentence, or never had
    was: str  # fatelog's words when the GM reworded it, if they have changed since
    encounter: ActionId | None
    by: str
    at: str


def _kind(edit: SentenceEdit) -> Literal["added", "reworded", "cut", "kept"] | None:
    if edit.after:
        return None if edit.tell == "never" else "added"
    return "cut" if edit.tell == "never" else "reworded" if edit.text else "kept" if edit.tell == "always" else None


def edits(public: Lens, gm: bool) -> list[ListedEdit]:
    """Return the edits in force, the latest first. Players are shown none whose sentence has left their recap."""
    state, originals, found = public.view.state, Originals(public.view), []
    for stored in sorted(public.view.moment.ledger.recap_edits.values(), key=lambda each: -each.seq):
        edit = stored if gm else originals.for_players(stored)
        words = None if edit.after else originals.now(edit.id)
        if (kind := _kind(edit)) and (words is not None or edit.after or (gm and edit.rewords)):
            number = state.encounters_begun(edit.line)
            found.append(
                ListedEdit(
                    edit.id,
                    kind,
                    "" if kind == "cut" else edit.text,
                    words,
                    (originals.then(edit, edit.seq) or "") if gm and originals.has_changed(edit) else "",
                    state.encounters[number - 1].id if number else None,
                    public.seat_name(edit.by, edit.seq),
                    edit.at,
                )
            )
    return found


def outdated(public: Lens) -> list[ListedEdit]:
    """Return the GM's rewordings whose facts have changed since."""
    return [each for each in edits(public, gm=True) if each.was]


def recap_with(public: Lens, sentence: str) -> dict[str, str]:
    """Return the arguments of the recap that has a sentence, or that had it."""
    line, state = ids.line_of(sentence), public.view.state
    assert line, "the id was checked"
    if sentence.endswith(WHOLE) and (number := state.encounters_begun(line)):
        return {"encounter": state.encounters[number - 1].id}
    before, since = story.split(public.view.moment.step, line)
    step = since[0] if since and since[0].action.id == line else before
    return {"session": str(story.state_after(step).clock.session)}
