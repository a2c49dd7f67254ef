"""Where a roll's dice came from, and how likely they were."""

from fractions import Fraction

from msgspec import Struct

from events.values import Dice
from projections.history.throws import Throw
from projections.lens.visibility import Lens
from rules import dice, odds
from rules.skills import signed


class Source(Struct, frozen=True):
    """One throw of the dice, with what it takes to check it."""

    record: int
    server: bool
    faces: str | None
    total: int
    by: str  # the seat that asked for it or typed it in
    at: str
    number: int | None
    commitment: str | None
    seed: str | None  # once it is revealed
    proved: bool  # the revealed seed gives these faces


class Odds(Struct, frozen=True):
    exactly: str  # a fraction
    as_extreme: str
    sentence: str


# The dice that a roll used, the throws that they came from, and their odds.
class Evidence(Struct, frozen=True):
    faces: str | None
    total: int
    count: int
    sources: tuple[Source, ...]
    odds: Odds


def _out_of(chance: Fraction, count: int) -> str:
    return f"{int(chance * 3**count):,} in {3**count:,} ({odds.percent(chance)})"


def odds_of(total: int, count: int) -> Odds:
    exactly, further = odds.dice(count)[total], odds.as_extreme(total, count)
    sentence = f"Exactly {signed(total)}: {_out_of(exactly, count)}."
    if 0 < abs(total) < count:
        sentence += f" {signed(total)} or {'higher' if total > 0 else 'lower'}: {_out_of(further, count)}."
    return Odds(str(exactly), str(further), sentence)


def for_throw(lens: Lens, throw: Throw) -> Source:
    """Return the evidence for one throw, checked against its seed if that has been revealed."""
    seed, moment = lens.view.history.throws.seed_of(throw, lens.view.moment.seq), lens.view.history.holding(throw.seq)
    proved = seed is not None and dice.draw(bytes.fromhex(seed), throw.number or 0, throw.count) == throw.faces
    return Source(
        throw.seq, throw.server, throw.faces, throw.total, lens.seat_name(moment.by, moment.seq), moment.at,
        throw.number, throw.commitment, seed, proved,
    )  # fmt: skip


def for_dice(lens: Lens, used: Dice) -> Evidence:
    sources = tuple(for_throw(lens, lens.view.history.throws.at(seq)) for seq in used.records)
    return Evidence(used.faces, used.total, used.count, sources, odds_of(used.total, used.count))
