"""What a short recap could tell of a stretch, each with how well it can be spared. Story ranks above damage."""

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
from projections.recap import opening, prose
from projections.recap.account import Account, Beat
from projections.recap.attack_sentences import HEAVY
from projections.recap.model import Highlight
from projections.recap.outcome import outcome_of
from projections.recap.passing import AFTER
from projections.recap.roll_summaries import Bout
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
    apart: bool = False  # in a paragraph of its own


def items(account: Account, moments: list[Highlight]) -> list[Item]:
    """The fight in its order, then the wounds that last, and then what followed."""
    won = outcome_of(account).winner in ("players", "opposition")  # or else the tide did not turn for good
    voice, chosen = Voice(account), _best([each for each in moments if won or each.kind != "turning_point"])
    fight, after = (
        [beat for key in range(account.exchanges) for beat in account.beats.get(key + 1, ())],
        account.beats.get(AFTER, []),
    )
    told = [beat for beat in (*fight, *after) if isinstance(beat, Narrated) and beat.note not in account.by_players]

    def of(beat: Beat) -> Iterator[Item]:
        if isinstance(beat, Narrated):
            rank = Rank.FRAME if beat in told[:1] + told[-1:] else Rank.NARRATION if beat in told else Rank.ASIDE
            yield Item(beat.text, rank, narration=True)
        elif isinstance(beat, Bout) and beat.action in chosen:
            rank, moment = chosen[beat.action]
            yield from (Item(text, rank, moment=moment) for text in _retold(voice, beat, moment))
        elif isinstance(beat, Bout) and beat.by and _ends_a_named_foe(account, beat):
            yield Item(sentence(f"{voice.name(beat.by)} took out {voice.name(beat.target)}"), Rank.SECOND_MOMENT)
        elif not (isinstance(beat, Bout) and beat.cancelled):
            yield from (Item(sentence(text), rank) for text, rank in _twist(voice, beat) if text)

    lasting = opening.scars(voice, (each for each in account.wounds.of_the_fight if each.slot not in GEAR_SLOTS))
    wounds = [Item(sentence(text), Rank.LASTING, apart=True) for text in lasting]
    return [*chain.from_iterable(map(of, fight)), *wounds, *chain.from_iterable(map(of, after))]


def _best(moments: list[Highlight]) -> dict[str, tuple[Rank, Highlight]]:
    """By their actions."""
    telling = [each for each in moments if each.kind in _MOMENTS and not each.routine]
    ranked = sorted(telling, key=lambda each: _MOMENTS.index(each.kind))
    distinct = [
        each for index, each in enumerate(ranked) if each.action not in [other.action for other in ranked[:index]]
    ]
    return {each.action: (rank, each) for each, rank in zip(distinct, (Rank.MOMENT, Rank.SECOND_MOMENT), strict=False)}


def _ends_its_target(account: Account, bout: Bout) -> bool:
    fate = account.cast.fates.get(bout.target) if bout.target else None
    return bout.took_out and fate is not None and fate.status == "taken_out"


def _ends_a_named_foe(account: Account, bout: Bout) -> bool:
    part = account.cast.parts.get(bout.target) if bout.target else None
    return part is not None and part.side == "opposition" and not part.mob and _ends_its_target(account, bout)


def _retold(voice: Voice, bout: Bout, moment: Highlight) -> Iterator[str]:
    """A moment has no title here, and a biggest hit that was small is none."""
    by, target = voice.name(bout.by) if bout.by else "a blow", voice.name(bout.target)
    if moment.kind != "biggest_hit":
        yield moment.text
    elif bout.fallen > 1:
        yield sentence(f"{by} brought down {voice.some_of(bout.fallen, bout.target)} of {target} at once")
    elif not bout.fallen and _ends_its_target(voice.account, bout):
        yield sentence(f"{by} took out {target}" + f" with a hit of {bout.damage}" * bool(bout.by))
    elif (bout.damage or 0) >= HEAVY:
        whose = f"{voice.whose(bout.by)} hit" if bout.by else "one"
        yield f"The biggest blow was {whose} on {target}, for {bout.damage}."


def _twist(voice: Voice, beat: Beat) -> Iterator[tuple[str | None, Rank]]:
    match beat:
        case TermsAgreed():
            yield f"{voice.name(beat.fighter)} gave way, on terms: {beat.terms}", Rank.LASTING
        case SecretRevealed() if beat.subject in voice.account.sides:
            yield f"{voice.name(beat.subject)} came out of hiding", Rank.TWIST
        case Compelled(accepted=True) | SideChanged() | SecretRevealed() | CountdownTicked(left=0) | MilestoneReached():
            yield prose.tell(voice, beat), Rank.TWIST
        case Bout() if (beat.leg and beat.leg.won) or (beat.result and beat.result.cost):
            yield prose.tell(voice, beat), Rank.TWIST
        case FighterEntered() | Compelled():
            yield prose.tell(voice, beat), Rank.ASIDE
