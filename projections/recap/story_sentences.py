"""Write the sentences of a segment's story: in each exchange what mattered, and then the routine rolls summed up."""

from bisect import bisect_right
from collections.abc import Iterator

from msgspec.structs import replace

from events import ids
from events.ids import ActionId
from events.story.notes import Narrated
from events.story.shields import ShieldRecharged
from projections.recap.attack_sentences import attack_sentence
from projections.recap.event_sentences import event_sentence
from projections.recap.facts import Facts, StoryEntry
from projections.recap.roll_summaries import RollSummary
from projections.recap.sentences import Marks, Sentence
from projections.recap.task_sentences import task_sentence
from projections.recap.wording import Wording, sentence, short_list, spelled_count
from projections.timeline import timeline
from projections.timeline.fallback import FALLBACK_LINE, with_fallback
from projections.timeline.roll_headlines import headline

MAX_ATTACKS = 6  # ordinary attacks told one by one in an exchange; the rest are summed up


def story_sentences(wording: Wording, marks: Marks) -> list[Sentence]:
    """Return the sentences in order, with one for every starred line."""
    facts = wording.facts
    told = [each for index in range(len(facts.parts)) for each in _of_part(wording, index, marks)]
    entries = {each.id for each in facts.entries}
    for line in sorted(marks.lines.difference(each.line for each in told if each.id in entries), key=ids.place):
        if facts.segment.covers(line) and (text := _timeline_text(facts, line)):
            insert(facts, told, Sentence(line, text))
    return told


def insert(facts: Facts, told: list[Sentence], new: Sentence, after: str = "") -> None:
    """Insert a sentence behind the one named and any that were put there before it, or else at its line's place."""
    behind = [index for index, each in enumerate(told) if after and after in (each.id, each.edit and each.edit.after)]
    if behind:
        index, part = behind[-1] + 1, told[behind[-1]].part
    else:
        place = ids.place(new.line)
        part = max(0, bisect_right(facts.parts, place, key=lambda each: ids.place(each.first)) - 1)
        later = (index for index, each in enumerate(told) if (each.part, ids.place(each.line)) > (part, place))
        index = next(later, len(told))
    told.insert(index, replace(new, part=part))


def _timeline_text(facts: Facts, line: ActionId) -> str:
    """Return the timeline's words for a line that a recap has none for."""
    lens, view = facts.lens, facts.lens.view
    steps = [
        each for key in sorted({line, *view.history.steps_of_roll(line)}, key=ids.place) if (each := view.standing(key))
    ]
    if not (steps and steps[0].id == line):
        return ""
    told = headline(lens, steps)
    return told.text if told else timeline.action_text(lens, steps[0])


def _recharger(entry: StoryEntry) -> str | None:
    events = entry.what.effects if isinstance(entry.what, RollSummary) else [entry.what]
    recharges = (each for each in events if isinstance(each, ShieldRecharged) and not each.regenerated)
    return next((each.fighter for each in recharges if each.boxes), None)


def _routine_damage(entry: StoryEntry) -> int | None:
    """Return the damage of an attack that had no other result, or None for any other entry."""
    roll = entry.what
    if (
        isinstance(roll, RollSummary)
        and roll.ended
        and not (roll.task or roll.consequences or roll.took_out or roll.reversal)
    ):
        return roll.damage or 0
    return None


def _of_part(wording: Wording, part: int, marks: Marks) -> list[Sentence]:
    facts = wording.facts
    entries = [
        each for each in facts.parts[part].entries if not (isinstance(each.what, RollSummary) and each.what.cancelled)
    ]
    ordinary = (each for each in entries if _routine_damage(each) is not None)
    lesser = sorted(ordinary, key=lambda each: -(_routine_damage(each) or 0))[MAX_ATTACKS:]
    summed_up = {each for each in lesser if not marks.always_tell(each.id)}
    told: list[Sentence] = []
    for entry in entries:
        if isinstance(entry.what, Narrated):
            told.append(Sentence(entry.id, facts.narration[entry.what.note], part, narration=True))
        elif entry in summed_up:
            told.append(
                Sentence(entry.id, sentence(describe(Wording(facts, varied=False), entry) or ""), part, in_full=False)
            )
        elif (who := _recharger(entry)) and marks.always_tell(entry.id):
            told.append(Sentence(entry.id, sentence(f"{wording.name(who)} recharged a shield"), part))
        elif not who and (text := describe(wording, entry)):
            told.append(Sentence(entry.id, sentence(text), part))
    # The routine closes the last paragraph, ahead of any narration that ends the exchange.
    end = max((index + 1 for index, each in enumerate(told) if not each.narration), default=len(told))
    recharges = [each for each in entries if not marks.always_tell(each.id)]
    first = facts.parts[part].first
    told[end:end] = [
        Sentence(f"{first}:{name}", sentence(text), part)
        for name, text in _routine_summary(wording, recharges, summed_up)
    ]
    return told


def _routine_summary(wording: Wording, entries: list[StoryEntry], lesser: set[StoryEntry]) -> Iterator[tuple[str, str]]:
    if lesser:
        damage = sum(_routine_damage(each) or 0 for each in lesser)
        count = spelled_count(len(lesser), "other attack")
        yield "attacks", f"{count} {f'dealt {damage} more' if damage else 'came to nothing'}"
    if charged := [wording.name(who) for who in dict.fromkeys(map(_recharger, entries)) if who]:
        shields = "their shields" if len(charged) > 1 else "a shield"
        yield (
            "recharges",
            wording.pick(
                f"Along the way, {short_list(charged)} recharged {shields}",
                f"{short_list(charged)} found time to recharge {shields}",
                key="recharge",
            ),
        )


@with_fallback(FALLBACK_LINE)
def describe(wording: Wording, entry: StoryEntry) -> str | None:
    roll = entry.what
    if not isinstance(roll, RollSummary):
        return event_sentence(wording, entry, roll)
    if roll.task is None:
        wording.attackers.add(roll.by)
        return attack_sentence(wording, roll)
    return task_sentence(wording, roll, roll.task)
