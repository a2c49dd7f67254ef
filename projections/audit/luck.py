"""How a fighter's or a seat's rolls compare with four fair Fate dice."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Literal

from msgspec import Struct

from events import ids
from events.ids import ActionId, FighterId, SeatId
from events.story.rolls import AspectInvoked, RollMade
from projections.history.encounter_spans import EncounterSpan
from projections.lens.projection_cache import ProjectionCache
from projections.lens.visibility import Lens
from projections.words import counted
from rules import odds

FEWEST_ROLLS = 10  # fewer rolls than this get no judgement
EXACT_UP_TO = 25  # past 100 dice the normal curve is within a thousandth, and far quicker
UNUSUAL, RARE = 0.05, 0.001
_EVERYONE = ("everyone", "Everyone")


# One bar of the histogram: how often a total was rolled, and how often fair dice would roll it.
class Bar(Struct, frozen=True):
    total: int
    rolled: int
    expected: float


class Luck(Struct, frozen=True):
    rolls: int
    mean: float
    chance: float  # that fair dice average at least this far from 0, either way
    judgement: Literal["too few", "ordinary", "unusual", "very unusual"]
    sentence: str
    bars: tuple[Bar, ...]


# The luck of one fighter or seat, or of everyone: with the server's dice, and with dice rolled at the table.
class LuckOf(Struct, frozen=True):
    id: str
    name: str
    server: Luck | None
    table: Luck | None


class LuckReport(Struct, frozen=True):
    everyone: LuckOf
    fighters: tuple[LuckOf, ...]
    seats: tuple[LuckOf, ...]


class _Roller(Struct, frozen=True):
    """The key by which rolls are grouped: the fighter, the seat, and whether the server rolled."""

    fighter: tuple[FighterId, str]  # each with its name at the time
    seat: tuple[SeatId, str]
    server: bool


_Totals = dict[_Roller, Counter[int]]


def _chance(total: int, rolls: int) -> float:
    """Return the chance that this many fair rolls add up to at least this far from 0, either way."""
    if rolls <= EXACT_UP_TO:
        return min(1.0, 2 * float(odds.as_extreme(total, 4 * rolls)))
    spread = math.sqrt(4 * rolls * 2 / 3)
    return min(1.0, math.erfc((abs(total) - 0.5) / spread / math.sqrt(2)))


def luck_of(totals: Iterable[int] | Counter[int]) -> Luck:
    """Judge one or more totals of four dice against fair dice."""
    counts = Counter(totals)
    rolls, overall = counts.total(), sum(total * count for total, count in counts.items())
    mean, chance = overall / rolls, _chance(overall, rolls)
    bars = tuple(Bar(total, counts[total], float(share * rolls)) for total, share in odds.dice(4).items())
    average = f"{mean:+.2f}".replace("-", "−") if round(mean, 2) else "0"
    summary, way = f"{counted(rolls, 'roll')}, averaging {average}", "high" if mean > 0 else "low"
    if rolls < FEWEST_ROLLS:
        return Luck(rolls, mean, chance, "too few", f"Only {summary}: too few to say anything about the dice.", bars)
    if chance > UNUSUAL:
        strays = "" if chance == 1 else f" Fair dice stray this far from 0 in {odds.percent(chance)} of such runs."
        return Luck(rolls, mean, chance, "ordinary", f"{summary}: nothing unusual.{strays}", bars)
    runs = "less than one such run in a million" if chance < 1e-6 else f"about one such run in {_rounded(1 / chance):,}"
    sentence = (
        f"{summary}: {'unusually' if chance > RARE else 'very unusually'} {way}. Fair dice stray this far in {runs}."
    )
    if chance > RARE:
        return Luck(rolls, mean, chance, "unusual", f"{sentence} With many rollers, someone will.", bars)
    return Luck(rolls, mean, chance, "very unusual", sentence, bars)


def _rounded(number: float) -> int:
    """Round to two significant figures."""
    return int(float(f"{number:.2g}"))


def _totals(lens: Lens, span: EncounterSpan) -> _Totals:
    """Count the totals of the span's skill rolls, taking each throw of four dice once.

    The server's count even when undone, or undoing bad rolls would look like luck. Typed ones count only while they
    stand, since a typing slip is not a roll.
    """
    view, throws = lens.view, lens.view.history.throws
    found: _Totals = {}
    counted_throws: set[tuple[int, ...]] = set()
    for action_id in span.lines()[::-1]:
        action = view.latest(action_id) if throws.of(action_id) else None
        if action is None:
            continue
        rolls = (each for each in action.events if isinstance(each, RollMade | AspectInvoked))
        for event in map(lens.for_version(action).event, rolls):
            if isinstance(event, RollMade | AspectInvoked) and event.dice and event.dice.records not in counted_throws:
                records = event.dice.records
                server = all(throws.at(seq).server for seq in records)
                counted_earlier = server and span.opening and records[0] < ids.place(span.opening.action.id)[0]
                if (server or view.standing(action_id)) and not counted_earlier:
                    counted_throws.add(records)
                    by = view.history.holding(records[0]).by
                    who = (event.fighter, lens.at(action_id).name(event.fighter))
                    roller = _Roller(who, (by, lens.seat_name(by, records[0])), server)
                    found.setdefault(roller, Counter())[event.dice.total] += 1
    return found


def _luck_by(totals: _Totals, who: Callable[[_Roller], tuple[str, str]]) -> tuple[LuckOf, ...]:
    """Group the totals by `who` and judge each group. Whoever rolled most comes first."""
    found: defaultdict[tuple[str, str], tuple[Counter[int], Counter[int]]] = defaultdict(lambda: (Counter(), Counter()))
    for roller, counts in totals.items():
        by_server, at_table = found[who(roller)]
        (by_server if roller.server else at_table).update(counts)
    ranked = sorted(found.items(), key=lambda item: -sum(map(Counter.total, item[1])))
    return tuple(LuckOf(*key, *(luck_of(each) if each else None for each in both)) for key, both in ranked)


def luck(lens: Lens, encounter: ActionId | None = None) -> LuckReport:
    """Report the luck of the whole campaign, or of one encounter."""
    cache, totals = ProjectionCache(lens), defaultdict[_Roller, Counter[int]](Counter)
    for number, span in reversed(list(enumerate(cache.spans))):
        if encounter in (None, span.encounter and span.encounter.id):
            for roller, counts in cache.read(number, _totals).items():
                totals[roller].update(counts)
    everyone = _luck_by(totals, lambda _: _EVERYONE) or (LuckOf(*_EVERYONE, None, None),)
    return LuckReport(everyone[0], _luck_by(totals, attrgetter("fighter")), _luck_by(totals, attrgetter("seat")))
