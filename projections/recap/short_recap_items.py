"""List what a short recap could tell of a segment, each item with a priority. Story ranks above damage."""

from collections.abc import Iterator
from enum import IntEnum
from itertools import chain

from msgspec import Struct

from events.story.campaign import MilestoneReached
from events.story.countdowns import CountdownTicked
from events.story.encounter import TermsAgreed
from events.story.notes import Narrated
from events.story.points import Compelled
from events.story.roster import FighterEntered, SideChanged
from events.story.secrets import SecretRevealed
from projections.recap import exchange_sections, opening_paragraph
from projections.recap.action_context import OUTSIDE_FIGHT
from projections.recap.attack_sentences import HEAVY_DAMAGE
from projections.recap.facts import Entry, Facts
from projections.recap.model import Highlight
from projections.recap.outcome import outcome_of
from projections.recap.roll_summaries import RollSummary
from projections.recap.wording import Wording, sentence
from rules.slots import GEAR_SLOTS

_MOMENTS = ("decisive_invoke", "closest_call", "turning_point", "biggest_hit")  # the most telling first


class Priority(IntEnum):
    """How much an item matters. Those with higher numbers are dropped first."""

    LASTING = 0
    FRAME = 1  # the GM's first and last narration
    TWIST = 2
    MOMENT = 3
    NARRATION = 4
    SECOND_MOMENT = 5
    ASIDE = 6


class ShortRecapItem(Struct, frozen=True):
    text: str
    priority: Priority
    narration: bool = False
    moment: Highlight | None = None
    apart: bool = False  # in a paragraph of its own


def items(facts: Facts, moments: list[Highlight]) -> list[ShortRecapItem]:
    """Return the fight's items in order, then the lasting consequences, and then what followed."""
    won = outcome_of(facts).winner in ("players", "opposition")  # or else the tide did not turn for good
    wording, chosen = (
        Wording(facts),
        _best_highlights([each for each in moments if won or each.kind != "turning_point"]),
    )
    fight, after = (
        [entry for key in range(facts.exchanges) for entry in facts.entries.get(key + 1, ())],
        facts.entries.get(OUTSIDE_FIGHT, []),
    )
    told = [entry for entry in (*fight, *after) if isinstance(entry, Narrated) and entry.note not in facts.by_players]

    def items_of(entry: Entry) -> Iterator[ShortRecapItem]:
        if isinstance(entry, Narrated):
            priority = (
                Priority.FRAME
                if entry in told[:1] + told[-1:]
                else Priority.NARRATION
                if entry in told
                else Priority.ASIDE
            )
            yield ShortRecapItem(facts.narration[entry.note], priority, narration=True)
        elif isinstance(entry, RollSummary) and entry.action in chosen:
            priority, moment = chosen[entry.action]
            yield from (
                ShortRecapItem(text, priority, moment=moment) for text in _highlight_sentence(wording, entry, moment)
            )
        elif isinstance(entry, RollSummary) and entry.by and _ends_a_named_foe(facts, entry):
            yield ShortRecapItem(
                sentence(f"{wording.name(entry.by)} took out {wording.name(entry.target)}"), Priority.SECOND_MOMENT
            )
        elif not (isinstance(entry, RollSummary) and entry.cancelled):
            yield from (ShortRecapItem(sentence(text), priority) for text, priority in _twist(wording, entry) if text)

    lasting = opening_paragraph.party_consequences(
        wording, (each for each in facts.consequences.of_the_fight if each.slot not in GEAR_SLOTS)
    )
    wounds = [ShortRecapItem(sentence(text), Priority.LASTING, apart=True) for text in lasting]
    return [*chain.from_iterable(map(items_of, fight)), *wounds, *chain.from_iterable(map(items_of, after))]


def _best_highlights(moments: list[Highlight]) -> dict[str, tuple[Priority, Highlight]]:
    """Return the two most telling highlights, by their actions."""
    telling = [each for each in moments if each.kind in _MOMENTS and not each.routine]
    ranked = sorted(telling, key=lambda each: _MOMENTS.index(each.kind))
    distinct = [
        each for index, each in enumerate(ranked) if each.action not in [other.action for other in ranked[:index]]
    ]
    return {
        each.action: (priority, each)
        for each, priority in zip(distinct, (Priority.MOMENT, Priority.SECOND_MOMENT), strict=False)
    }


def _ends_its_target(facts: Facts, roll: RollSummary) -> bool:
    departure = facts.participants.exits.get(roll.target) if roll.target else None
    return roll.took_out and departure is not None and departure.status == "taken_out"


def _ends_a_named_foe(facts: Facts, roll: RollSummary) -> bool:
    part = facts.participants.by_id.get(roll.target) if roll.target else None
    return part is not None and part.side == "opposition" and not part.mob and _ends_its_target(facts, roll)


def _highlight_sentence(wording: Wording, roll: RollSummary, moment: Highlight) -> Iterator[str]:
    """Yield a highlight as a sentence that needs no title. A biggest hit that was small is left out."""
    by, target = wording.name(roll.by) if roll.by else "a blow", wording.name(roll.target)
    if moment.kind != "biggest_hit":
        yield moment.text
    elif roll.fallen > 1:
        yield sentence(f"{by} brought down {wording.some_of(roll.fallen, roll.target)} of {target} at once")
    elif not roll.fallen and _ends_its_target(wording.facts, roll):
        yield sentence(f"{by} took out {target}" + (f" with a hit of {roll.damage}" if roll.by else ""))
    elif (roll.damage or 0) >= HEAVY_DAMAGE:
        whose = f"{wording.possessive(roll.by)} hit" if roll.by else "one"
        yield f"The biggest blow was {whose} on {target}, for {roll.damage}."


def _twist(wording: Wording, entry: Entry) -> Iterator[tuple[str | None, Priority]]:
    match entry:
        case TermsAgreed():
            yield f"{wording.name(entry.fighter)} gave way, on terms: {entry.terms}", Priority.LASTING
        case SecretRevealed() if entry.subject in wording.facts.sides:
            yield f"{wording.name(entry.subject)} came out of hiding", Priority.TWIST
        case Compelled(accepted=True) | SideChanged() | SecretRevealed() | CountdownTicked(left=0) | MilestoneReached():
            yield exchange_sections.describe(wording, entry), Priority.TWIST
        case RollSummary() if (entry.leg and entry.leg.won) or (entry.result and entry.result.cost):
            yield exchange_sections.describe(wording, entry), Priority.TWIST
        case FighterEntered() | Compelled():
            yield exchange_sections.describe(wording, entry), Priority.ASIDE
