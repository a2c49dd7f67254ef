"""All the sentences of one segment, with the stars and the GM's edits applied."""

from collections.abc import Iterator

from msgspec import Struct

from projections.history.ledger import SentenceEdit
from projections.recap import opening_paragraph, short_recap_items
from projections.recap.facts import Facts
from projections.recap.highlights import highlights
from projections.recap.outcome import Outcome
from projections.recap.roll_summaries import RollSummary
from projections.recap.sentences import Marks, Priority, Sentence, edited
from projections.recap.story_sentences import insert, story_sentences
from projections.recap.wording import Wording


class SegmentText(Struct, frozen=True):
    opening: list[Sentence]
    story: list[Sentence]
    moments: list[Sentence]
    titles: list[str]  # of the story's parts

    def __iter__(self) -> Iterator[Sentence]:
        return iter((*self.opening, *self.story, *self.moments))


def segment_text(facts: Facts, outcome: Outcome, marks: Marks, varied: bool = True) -> SegmentText:
    story = story_sentences(Wording(facts, varied, marks.always_tell), marks)
    moments = edited(_moments(facts, outcome, edited(story, marks)), marks)
    unedited = [each.moment for each in moments if each.moment and not (each.cut or each.always)]
    story = short_recap_items.ranked(facts, outcome, unedited, story)
    for edit in marks.edits.values():
        if edit.after and _belongs(facts, edit):
            insert(facts, story, Sentence(edit.id, "", priority=Priority.NARRATION, edit=edit), edit.after)
    return SegmentText(
        edited(opening_paragraph.opening(facts, outcome), marks),
        edited(story, marks, {each.id for each in facts.entries} | marks.stars),
        moments,
        [each.title for each in facts.parts],
    )


def _moments(facts: Facts, outcome: Outcome, told: list[Sentence]) -> Iterator[Sentence]:
    """Yield a sentence for each moment, unless the GM has cut its roll."""
    rolls = {each.id for each in facts.entries if isinstance(each.what, RollSummary)}
    cut = {
        step
        for each in told
        if each.cut and each.id in rolls
        for step in facts.lens.view.history.steps_of_roll(each.line)
    }
    for moment in highlights(facts, outcome):
        if moment.action not in cut:
            yield Sentence(f"{moment.action}:{moment.kind}", moment.text, moment=moment)


def _belongs(facts: Facts, added: SentenceEdit) -> bool:
    """Return whether the GM's own sentence is of this segment. One on how a long fight went is of its last evening."""
    if added.after.endswith(opening_paragraph.WHOLE):
        return facts.encounter is not None and facts.encounter.id == added.line and not facts.broken_off
    return facts.segment.covers(added.line)
