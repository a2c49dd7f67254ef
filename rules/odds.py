"""Exact odds, as fractions."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import lru_cache

from rules.damage import DamageFormula, Matchup
from rules.options import Options

Distribution = dict[int, Fraction]


@lru_cache(maxsize=128)
def _ways(count: int) -> tuple[tuple[int, int], ...]:
    """Return each total of this many dice, with the number of ways to roll it."""
    ways = Counter({0: 1})
    for _ in range(count):
        ways = Counter({total: ways[total - 1] + ways[total] + ways[total + 1] for total in range(-count, count + 1)})
    return tuple(sorted(ways.items()))


def dice(count: int) -> Distribution:
    """Return the chance of each total of this many Fate dice."""
    return {total: Fraction(ways, 3**count) for total, ways in _ways(count)}


def at_least(total: int, count: int = 4) -> Fraction:
    return sum((chance for rolled, chance in dice(count).items() if rolled >= total), Fraction())


def as_extreme(total: int, count: int = 4) -> Fraction:
    """Return the chance of this total, or of one further from zero on the same side."""
    return at_least(abs(total), count)


def damage(formula: DamageFormula) -> Distribution:
    distribution: Distribution = defaultdict(Fraction)
    for rolled, chance in dice(formula.dice).items():
        distribution[formula.damage(rolled)] += chance
    return dict(distribution)


def attack(lead: int, matchup: Matchup, options: Options) -> tuple[Fraction, Distribution]:
    """Return the chance to hit and the distribution of damage. Both sides roll, and the attacker is `lead` ahead."""
    distribution: Distribution = defaultdict(Fraction)
    # Fate dice are symmetric, so four less four is the same as eight.
    for rolled, chance in dice(8).items():
        shifts = lead + rolled
        dealt = damage(matchup.formula(shifts, False, options)) if shifts >= 0 else {0: Fraction(1)}
        for amount, share in dealt.items():
            distribution[amount] += chance * share
    return at_least(-lead, 8), dict(sorted(distribution.items()))


def mean(distribution: Distribution) -> Fraction:
    return sum((amount * chance for amount, chance in distribution.items()), Fraction())


def percent(chance: Fraction | float) -> str:
    """Format a chance as a percentage. Only a certainty shows as 0% or 100%."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 else f"{float(chance):.0%}"
