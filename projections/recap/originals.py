"""What fatelog itself says in a sentence, now and when the GM reworded it, and the marks that apply to a recap."""

from collections import defaultdict
from copy import copy
from functools import cached_property

from msgspec.structs import replace

from events import ids
from events.ids import ActionId
from projections.history.campaign_view import CampaignView
from projections.history.encounter_spans import EncounterSpan, encounter_spans
from projections.history.ledger import PUBLIC, SentenceEdit
from projections.lens.projection_cache import ProjectionCache
from projections.lens.visibility import Lens
from projections.recap.facts import facts_of
from projections.recap.outcome import outcome_of
from projections.recap.segment_text import segment_text
from projections.recap.sentences import Marks


def _stored_marks(view: CampaignView) -> dict[int, Marks]:
    """Return the stars and edits on each span, by its number."""
    stars, edits = defaultdict[int, set[ActionId]](set), defaultdict[int, dict[str, SentenceEdit]](dict)
    for star in view.moment.ledger.stars.values():
        if star.by:
            stars[view.state.encounters_begun(star.id)].add(star.id)
    for key, edit in view.moment.ledger.recap_edits.items():
        edits[view.state.encounters_begun(edit.line)][key] = edit
    return defaultdict(Marks, {number: Marks(frozenset(stars[number]), edits[number]) for number in {*stars, *edits}})


def _originals(lens: Lens, span: EncounterSpan, lines: frozenset[ActionId]) -> dict[str, str]:
    """Return every sentence of a span by its id, in words that change only if its own facts do."""
    whole = list(facts_of(lens, span))
    evenings = facts_of(lens, span, by_session=True) if any(each.segment.crosses_sessions for each in whole) else ()
    texts = (segment_text(facts, outcome_of(facts), Marks(lines), varied=False) for facts in (*evenings, *whole))
    return {each.id: each.text for text in texts for each in reversed(list(text))}


class Originals:
    """fatelog's own words for each sentence of the players' recap."""

    def __init__(self, view: CampaignView) -> None:
        self.lens, self.marks = Lens(view, PUBLIC), _stored_marks(view)

    @cached_property
    def _cache(self) -> ProjectionCache:
        return ProjectionCache(self.lens)

    def now(self, sentence: str) -> str | None:
        """Return None if the recap has no such sentence."""
        line = ids.line_of(sentence)
        assert line, "the id was checked"
        number = self.lens.view.state.encounters_begun(line)
        return self._cache.read(number, _originals, self.marks[number].lines).get(sentence)

    def then(self, edit: SentenceEdit, seq: int) -> str | None:
        """Return what an edited sentence said at this record, or else the one that the GM's own follows."""
        cache: dict[int, str | None] = self.lens.view.history.remembered(Originals, dict)
        if seq not in cache:  # a record edits one sentence, and the past never changes
            view = self.lens.view.when_recorded(seq)
            number = view.state.encounters_begun(edit.line)
            found = _originals(Lens(view, PUBLIC), encounter_spans(view)[number], _stored_marks(view)[number].lines)
            cache[seq] = found.get(edit.after or edit.id)
        return cache[seq]

    def has_changed(self, edit: SentenceEdit) -> bool:
        """Return whether the facts under a reworded sentence are no longer those that the GM last saw there."""
        return edit.rewords and self.now(edit.id) != self.then(edit, edit.seq)

    def is_withheld(self, edit: SentenceEdit) -> bool:
        """Return whether the GM's words were written about a sentence that a later secret has changed."""
        if not (edit.text and self.lens.secrets):
            return False
        known = Lens(self.lens.view.when_recorded(edit.worded), PUBLIC).at(edit.line).secrets
        newer = self.lens.at(edit.line).secrets - known
        existed = any(ids.place(ids.maker(each)) < (edit.worded,) for each in newer)
        return existed and self.now(edit.after or edit.id) != self.then(edit, edit.worded)

    def for_players(self, edit: SentenceEdit) -> SentenceEdit:
        if not self.is_withheld(edit):
            return edit
        return replace(edit, tell="never") if edit.after else replace(edit, text="")


def marks_by_span(lens: Lens) -> dict[int, Marks]:
    """Return the stars and edits that apply to this seat's recaps, by each span's number."""
    originals = Originals(lens.view)
    found = copy(originals.marks)
    for number, marks in () if lens.seat.gm else list(found.items()):
        found[number] = replace(marks, edits={key: originals.for_players(each) for key, each in marks.edits.items()})
    return found
