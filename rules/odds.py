"""Exact odds, as fractions."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import lru_cache

from rules.damage import Matchup, Plan
from rules.options import Options

Spread = dict[int, Fraction]


@lru_cache(maxsize=128)
def _ways(count: int) -> tuple[tuple[int, int], ...]:
    ways = Counter({0: 1})
    for _ in range(count):
        ways = Counter({total: ways[total - 1] + ways[total] + ways[total + 1] for total in range(-count, count + 1)})
    return tuple(sorted(ways.items()))


def dice(count: int) -> Spread:
    """The chance of each total of this many Fate dice."""
    return {total: Fraction(ways, 3**count) for total, ways in _ways(count)}


def at_least(total: int, count: int = 4) -> Fraction:
    return sum((chance for rolled, chance in dice(count).items() if rolled >= total), Fraction())


def as_extreme(total: int, count: int = 4) -> Fraction:
    """The chance of this total or one further out on the same side."""
    return at_least(abs(total), count)


def damage(plan: Plan) -> Spread:
    spread: Spread = defaultdict(Fraction)
    for rolled, chance in dice(plan.dice).items():
        spread[plan.damage(rolled)] += chance
    return dict(spread)


def attack(lead: int, matchup: Matchup, options: Options) -> tuple[Fraction, Spread]:
    """The chance to hit and the spread of damage, when both sides roll and the attacker adds `lead` more."""
    spread: Spread = defaultdict(Fraction)
    # Fate dice are symmetric, so four less four is the same as eight.
    for rolled, chance in dice(8).items():
        shifts = lead + rolled
        dealt = damage(matchup.plan(shifts, False, options)) if shifts >= 0 else {0: Fraction(1)}
        for amount, share in dealt.items():
            spread[amount] += chance * share
    return at_least(-lead, 8), dict(sorted(spread.items()))


def mean(spread: Spread) -> Fraction:
    return sum((amount * chance for amount, chance in spread.items()), Fraction())


def percent(chance: Fraction | float) -> str:
    """Rounded, but never to a certainty that is not one."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 else f"{float(chance):.0%}"
