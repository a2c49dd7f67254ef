"""What a rehearsal found, with the sampling error of each figure."""

import math
import os
import time
from collections.abc import Generator
from contextlib import closing
from typing import NamedTuple, TypedDict

from commands.rehearse import policy
from commands.rehearse.fights import Counts
from commands.rehearse.variants import Rehearsal, Variant, variants
from commands.rehearse.workers import Job, running_totals
from events import ids
from projections.history.campaign_view import CampaignView
from projections.words import listed, quoted
from rules.presets import Preset
from rules.rule_sets import RuleSet

MAX_WORKERS = 8
Z = 1.96  # for 95%
FEW_FIGHTS = 30  # below this, the error itself is too uncertain to call a difference real


class Cost(NamedTuple):
    title: str
    noun: str  # after “0.4 more”


COSTS = {
    "consequences": Cost("Consequences taken", "consequences"),
    "fate_points": Cost("Fate points spent", "fate points spent"),
    "falls": Cost("Party members taken out", "of the party taken out"),
    "exchanges": Cost("Exchanges", "exchanges"),
}


class CostDifference(TypedDict):
    """A figure less the same figure of the result that it is compared with."""

    difference: float
    error: float
    within_error: bool


class CharacterResult(TypedDict):
    name: str
    consequence: float
    consequence_error: float
    taken_out: float
    taken_out_error: float


class RehearsalResult(TypedDict):
    """Shares run from 0 to 1. The true figure lies within its error 19 times in 20."""

    title: str
    preset: Preset
    rules: str | None  # the saved set
    change: str
    fights: int
    # Each is the party's average in a fight.
    consequences: float
    consequences_error: float
    fate_points: float
    fate_points_error: float
    falls: float
    falls_error: float
    party_wins: float
    party_wins_error: float
    party_loses: float
    cut_off: float
    exchanges: float
    exchanges_error: float
    characters: list[CharacterResult]
    notes: list[str]
    differences: dict[str, CostDifference]  # from the first result or, with a change, from the same without it
    verdict: str  # those in words


class RehearsalReport(TypedDict):
    prepared: str  # the fight's name
    seed: int
    complete: bool  # False while it runs, and if it ran out of time
    results: list[RehearsalResult]  # one for each rule set
    changed: list[RehearsalResult]  # the same with the change, if one was asked for
    policy: list[str]
    left_out: str


def share(count: int, fights: int) -> tuple[float, float]:
    """Return a proportion and its error: the further end of Wilson's interval, which stays accurate near 0 and 1."""
    found, pull = count / fights, Z * Z / fights
    centre = (found + pull / 2) / (1 + pull)
    reach = Z * math.sqrt(found * (1 - found) / fights + pull / (4 * fights)) / (1 + pull)
    return found, round(abs(centre - found) + reach, 4)


def _mean(counts: Counts, cost: str) -> tuple[float, float]:
    mean = counts.costs[cost] / counts.fights
    variance = max(0, counts.squares[cost] - counts.fights * mean**2) / max(1, counts.fights - 1)
    return mean, round(Z * math.sqrt(variance / counts.fights), 3)


def _differences(counts: Counts, other: Counts) -> dict[str, CostDifference]:
    """Compare two results as if their dice were independent. They share them, so the true error is seldom as large."""
    figures = {cost: (_mean(counts, cost), _mean(other, cost)) for cost in COSTS}
    figures["party_wins"] = share(counts.won, counts.fights), share(other.won, other.fights)
    found: dict[str, CostDifference] = {}
    for name, (own, theirs) in figures.items():
        difference, error = round(own[0] - theirs[0], 4), round(math.hypot(own[1], theirs[1]), 4)
        found[name] = {
            "difference": difference,
            "error": error,
            "within_error": abs(difference) <= error or counts.fights < FEW_FIGHTS,
        }
    return found


def _verdict(title: str, other: str, differences: dict[str, CostDifference]) -> str:
    real = {name: each["difference"] for name, each in differences.items() if not each["within_error"]}
    if not real:
        return f"{title}, against {other}: every difference is within the error, so it may be only luck."
    said = [
        f"{_rounded(abs(real[key]), differences[key]['error'])} {'more' if real[key] > 0 else 'fewer'} {cost.noun}"
        for key, cost in COSTS.items()
        if key in real
    ]
    if wins := real.get("party_wins"):
        said.append(f"{100 * abs(wins):.0f} {'more' if wins > 0 else 'fewer'} wins in 100")
    rest = " The other differences are within the error." if len(real) < len(differences) else ""
    return f"{title}, against {other}: {listed(said)}.{rest}"


def _result(variant: Variant, counts: Counts, change: str) -> RehearsalResult:
    fights = counts.fights
    characters: list[CharacterResult] = []
    for each in sorted(variant.setup.state.lineup, key=lambda each: ids.place(ids.maker(each.id))):
        if each.side == "players" and each.combatant:
            wounded, out = share(counts.wounded[each.id], fights), share(counts.taken_out[each.id], fights)
            characters.append(
                {
                    "name": each.name,
                    "consequence": wounded[0],
                    "consequence_error": wounded[1],
                    "taken_out": out[0],
                    "taken_out_error": out[1],
                }
            )
    wins = share(counts.won, fights)
    consequences, points, falls, exchanges = (_mean(counts, cost) for cost in COSTS)
    return {
        "title": variant.title,
        "preset": variant.rules.preset,
        "rules": variant.rules.name or None,
        "change": change if variant.changed else "",
        "fights": fights,
        "consequences": consequences[0],
        "consequences_error": consequences[1],
        "fate_points": points[0],
        "fate_points_error": points[1],
        "falls": falls[0],
        "falls_error": falls[1],
        "party_wins": wins[0],
        "party_wins_error": wins[1],
        "party_loses": counts.lost / fights,
        "cut_off": (fights - counts.won - counts.lost) / fights,
        "exchanges": exchanges[0],
        "exchanges_error": exchanges[1],
        "characters": characters,
        "notes": list(variant.notes),
        "differences": {},
        "verdict": "",
    }


def _results(tried: list[Variant], totals: list[Counts], change: str) -> list[RehearsalResult]:
    results = [_result(variant, counts, change) for variant, counts in zip(tried, totals, strict=True)]
    unchanged = sum(not each.changed for each in tried)
    for index, result in enumerate(results[1:], 1):
        other = index - unchanged if result["change"] else 0
        result["differences"] = _differences(totals[index], totals[other])
        titles = (
            (f"{result['title']} with the change", "without it")
            if result["change"]
            else (result["title"], quoted(results[0]["title"]))
        )
        result["verdict"] = _verdict(*titles, result["differences"])
    return results


def rehearse(
    view: CampaignView,
    rehearsal: Rehearsal,
    unsaved: RuleSet | None = None,
    spare_cores: int = 0,
    seconds: float = math.inf,
) -> Generator[RehearsalReport, None, None]:
    """Return a generator of reports over more and more fights. A bad request raises here, before any is played."""
    tried, workers = variants(view, rehearsal, unsaved), max(1, (os.cpu_count() or 1) - spare_cores)
    job = Job([each.setup for each in tried], rehearsal.seed, rehearsal.fights)

    def reports() -> Generator[RehearsalReport, None, None]:
        deadline = time.monotonic() + seconds
        with closing(running_totals(job, min(workers, MAX_WORKERS))) as running:
            for totals in running:
                results = _results(tried, totals, rehearsal.change)
                yield {
                    "prepared": tried[0].setup.state.encounters[-1].name,
                    "seed": rehearsal.seed,
                    "complete": totals[0].fights == rehearsal.fights,
                    "results": [each for each in results if not each["change"]],
                    "changed": [each for each in results if each["change"]],
                    "policy": list(policy.DESCRIPTION),
                    "left_out": policy.LEFT_OUT,
                }
                if time.monotonic() > deadline:
                    return

    return reports()


def format_share(found: float, error: float) -> str:
    """Format a proportion with its range. It is never 0% or 100%, which no sample can show."""
    low, high = round(100 * max(0, found - error)), round(100 * min(1, found + error))
    shown = round(100 * found)
    return {0: f"under {max(high, 1)}%", 100: f"over {min(low, 99)}%"}.get(shown, f"{shown}% ({low}–{high})")


def _places(error: float) -> int:
    return 2 if error < 0.05 else 1


def _rounded(found: float, error: float) -> str:
    return f"{found:.{_places(min(found, error))}f}" if found >= 0.005 else "under 0.01"


def format_mean(found: float, error: float) -> str:
    places = _places(error) if found < 1 else 1
    return f"{found:.{places}f} ± {math.ceil(10**places * error) / 10**places:.{places}f}"
