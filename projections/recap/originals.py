"""What fatelog itself says in a sentence, now and when the GM reworded it, and the marks that apply to a recap."""

from collections import defaultdict

from msgspec.structs import replace

from events import ids
from events.ids import ActionId
from projections.history.encounter_spans import EncounterSpan, encounter_spans
from projections.history.ledger import PUBLIC, SentenceEdit
from projections.lens.projection_cache import ProjectionCache
from projections.lens.visibility import Lens
from projections.recap.facts import facts_of
from projections.recap.outcome import outcome_of
from projections.recap.segment_text import segment_text
from projections.recap.sentences import Marks


def _stars(lens: Lens) -> dict[int, frozenset[ActionId]]:
    view, found = lens.view, defaultdict[int, frozenset[ActionId]](frozenset)
    for star in view.moment.ledger.stars.values():
        if star.by:
            found[view.state.encounters_begun(star.id)] |= {star.id}
    return found


def _originals(lens: Lens, span: EncounterSpan, stars: frozenset[ActionId]) -> dict[str, str]:
    """Return every sentence of a span by its id, in words that change only if its own facts do."""
    whole = list(facts_of(lens, span))
    evenings = facts_of(lens, span, by_session=True) if any(each.segment.crosses_sessions for each in whole) else ()
    texts = (segment_text(facts, outcome_of(facts), Marks(stars), varied=False) for facts in (*evenings, *whole))
    return {each.id: each.text for text in texts for each in reversed(list(text))}


def original(lens: Lens, sentence: str) -> str | None:
    """Return fatelog's own words for a sentence, or None if the recap has no such sentence."""
    line = ids.line_of(sentence)
    assert line, "the id was checked"
    number = lens.view.state.encounters_begun(line)
    return ProjectionCache(lens).read(number, _originals, _stars(lens)[number]).get(sentence)


def original_when_edited(lens: Lens, edit: SentenceEdit) -> str:
    """Return what a sentence said when the GM edited it, as the players read it then."""
    cache: dict[int, str] = lens.view.history.remembered(original_when_edited, dict)
    if edit.seq not in cache:
        then = Lens(lens.view.when_recorded(edit.seq), PUBLIC)
        number = then.view.state.encounters_begun(edit.line)
        cache[edit.seq] = _originals(then, encounter_spans(then.view)[number], _stars(then)[number]).get(edit.id, "")
    return cache[edit.seq]


def has_changed(public: Lens, edit: SentenceEdit) -> bool:
    """Return whether the facts under a reworded sentence are no longer those that the GM reworded."""
    return edit.rewords and original(public, edit.id) != original_when_edited(public, edit)


def without_new_secrets(lens: Lens, edit: SentenceEdit) -> SentenceEdit:
    """Return the edit, less the GM's words if they are about something that has been hidden since."""
    if not (edit.text and not edit.after and lens.secrets):
        return edit
    known = Lens(lens.view.when_recorded(edit.seq), PUBLIC).at(edit.line).secrets
    hidden_since = (each for each in lens.at(edit.line).secrets - known if ids.place(ids.maker(each)) < (edit.seq,))
    if any(hidden_since) and original(lens, edit.id) != original_when_edited(lens, edit):
        return replace(edit, text="")
    return edit


def marks_by_span(lens: Lens) -> dict[int, Marks]:
    """Return the stars and edits on each span, by its number."""
    stars, edits = _stars(lens), defaultdict[int, list[SentenceEdit]](list)
    for edit in lens.view.moment.ledger.recap_edits.values():
        edits[lens.view.state.encounters_begun(edit.line)].append(without_new_secrets(lens, edit))
    return defaultdict(Marks, {number: Marks(stars[number], tuple(edits[number])) for number in {*stars, *edits}})
