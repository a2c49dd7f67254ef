"""All the sentences of one segment, with the stars and the GM's edits applied."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from projections.recap import opening_paragraph, short_recap_items
from projections.recap.facts import Facts
from projections.recap.highlights import highlights
from projections.recap.outcome import Outcome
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
    moments = highlights(facts, outcome)
    story = short_recap_items.ranked(facts, outcome, moments, story_sentences(Wording(facts, varied), marks))
    own = {each.id for each in facts.entries} | marks.stars  # a star is never about a sentence that sums up
    story = edited(
        (
            replace(each, priority=Priority.ALWAYS, short="") if each.id in own and marks.always_tell(each.id) else each
            for each in story
        ),
        marks,
    )
    for edit in marks.edits:
        if edit.after and facts.segment.covers(edit.line):
            priority = Priority.ALWAYS if edit.tell == "always" else Priority.NARRATION
            insert(facts, story, Sentence(edit.id, "", priority=priority, edit=edit), edit.after)
    return SegmentText(
        edited(opening_paragraph.opening(facts, outcome), marks),
        story,
        edited((Sentence(f"{each.action}:{each.kind}", each.text, moment=each) for each in moments), marks),
        [each.title for each in facts.parts],
    )
