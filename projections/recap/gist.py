"""What a short recap could tell of a stretch, each with how well it can be spared. Story ranks above damage."""

from collections.abc import Iterator
from enum import IntEnum

from msgspec import Struct

from events.story.campaign import MilestoneReached
from events.story.countdowns import CountdownTicked
from events.story.encounter import TermsAgreed
from events.story.notes import Narrated
from events.story.points import Compelled
from events.story.roster import FighterEntered, SideChanged
from events.story.secrets import SecretRevealed
from projections.recap import opening, prose
from projections.recap.account import Account, Beat
from projections.recap.bouts import Bout
from projections.recap.highlights import WITH_NO_COMEBACK
from projections.recap.model import Highlight
from projections.recap.passing import AFTER
from projections.recap.voice import Voice, sentence
from rules.slots import GEAR_SLOTS

_MOMENTS = ("decisive_invoke", "closest_call", "turning_point", "biggest_hit")  # the most telling first


class Rank(IntEnum):
    """The last are dropped first."""

    LASTING = 0
    FRAME = 1  # the GM's first and last narration
    TWIST = 2
    MOMENT = 3
    NARRATION = 4
    SECOND_MOMENT = 5
    ASIDE = 6


class Item(Struct, frozen=True):
    text: str
    rank: Rank
    narration: bool = False
    moment: Highlight | None = None


def items(account: Account, moments: list[Highlight]) -> list[Item]:
    """In the order in which they happened, and then the wounds that last."""
    voice, chosen = Voice(account), _best(moments)
    beats = [beat for key in (*range(1, account.exchanges + 1), AFTER) for beat in account.beats.get(key, ())]
    told = [beat for beat in beats if isinstance(beat, Narrated) and beat.note not in account.by_players]
    found = []
    for beat in beats:
        if isinstance(beat, Narrated):
            rank = Rank.FRAME if beat in told[:1] + told[-1:] else Rank.NARRATION if beat in told else Rank.ASIDE
            found.append(Item(beat.text, rank, narration=True))
        elif isinstance(beat, Bout) and beat.cancelled:
            continue
        elif isinstance(beat, Bout) and beat.action in chosen:
            rank, moment = chosen.pop(beat.action)
            found.append(Item(_retold(voice, beat, moment), rank, moment=moment))
        else:
            found += (Item(sentence(text), rank) for text, rank in _twist(voice, beat) if text)
        if isinstance(beat, Bout):
            voice.attackers.add(beat.by)
    lasting = [each for each in account.wounds.of_the_fight if each.slot not in GEAR_SLOTS]
    return found + [Item(sentence(text), Rank.LASTING) for text in opening.scars(voice, lasting)]


def _best(moments: list[Highlight]) -> dict[str, tuple[Rank, Highlight]]:
    """By their actions. A hit that only did the most to tip a fight is no story."""
    telling = [each for each in moments if each.kind in _MOMENTS and each.measure != WITH_NO_COMEBACK]
    ranked = sorted(telling, key=lambda each: _MOMENTS.index(each.kind))
    distinct = [
        each for index, each in enumerate(ranked) if each.action not in [other.action for other in ranked[:index]]
    ]
    return {each.action: (rank, each) for each, rank in zip(distinct, (Rank.MOMENT, Rank.SECOND_MOMENT), strict=False)}


def _retold(voice: Voice, bout: Bout, moment: Highlight) -> str:
    """A moment has no title here, and a wound is told once, at the end."""
    if moment.kind != "biggest_hit":
        return moment.text
    if bout.took_out or bout.fallen:
        return sentence(prose.tell(voice, bout) or "")
    whose = f"{voice.whose(bout.by)} hit" if bout.by else "one"
    return f"The biggest blow was {whose} on {voice.name(bout.target)}, for {bout.damage}."


def _twist(voice: Voice, beat: Beat) -> Iterator[tuple[str | None, Rank]]:
    match beat:
        case TermsAgreed():
            yield f"{voice.name(beat.fighter)} gave way, on terms: {beat.terms}", Rank.LASTING
        case Compelled(accepted=True) | SideChanged() | SecretRevealed() | CountdownTicked(left=0) | MilestoneReached():
            yield prose.tell(voice, beat), Rank.TWIST
        case Bout() if (beat.leg and beat.leg.won) or (beat.result and beat.result.cost):
            yield prose.tell(voice, beat), Rank.TWIST
        case FighterEntered() | Compelled():
            yield prose.tell(voice, beat), Rank.ASIDE
