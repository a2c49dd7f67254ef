"""What a rehearsal found, with the sampling error of each figure."""

import math
import os
import time
from collections.abc import Generator
from contextlib import closing
from typing import TypedDict

from commands.rehearse import policy
from commands.rehearse.fights import Counts
from commands.rehearse.variants import Rehearsal, Variant, variants
from commands.rehearse.workers import Job, running_totals
from events import ids
from projections.history.campaign_view import CampaignView
from projections.queries.plans import plan_named
from rules.options import Preset

MAX_WORKERS = 8
Z = 1.96  # for 95%


class CharacterResult(TypedDict):
    name: str
    consequence: float
    consequence_error: float
    taken_out: float
    taken_out_error: float


class RehearsalResult(TypedDict):
    """Shares run from 0 to 1. The true figure lies within its error 19 times in 20."""

    preset: Preset
    change: str
    fights: int
    party_wins: float
    party_wins_error: float
    party_loses: float
    cut_off: float
    exchanges: float
    exchanges_error: float
    characters: list[CharacterResult]
    notes: list[str]


class RehearsalReport(TypedDict):
    prepared: str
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


def _result(variant: Variant, counts: Counts, change: str) -> RehearsalResult:
    fights = counts.fights
    mean = counts.exchanges / fights
    variance = max(0, counts.exchanges_squared - fights * mean**2) / max(1, fights - 1)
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
    return {
        "preset": variant.preset,
        "change": change if variant.changed else "",
        "fights": fights,
        "party_wins": wins[0],
        "party_wins_error": wins[1],
        "party_loses": counts.lost / fights,
        "cut_off": (fights - counts.won - counts.lost) / fights,
        "exchanges": mean,
        "exchanges_error": round(Z * math.sqrt(variance / fights), 3),
        "characters": characters,
        "notes": list(variant.notes),
    }


def rehearse(
    view: CampaignView, rehearsal: Rehearsal, spare_cores: int = 0, seconds: float = math.inf
) -> Generator[RehearsalReport, None, None]:
    """Return a generator of reports over more and more fights. A bad request raises here, before any is played."""
    tried, workers = variants(view, rehearsal), max(1, (os.cpu_count() or 1) - spare_cores)
    job = Job([each.setup for each in tried], rehearsal.seed, rehearsal.fights)

    def reports() -> Generator[RehearsalReport, None, None]:
        deadline = time.monotonic() + seconds
        with closing(running_totals(job, min(workers, MAX_WORKERS))) as running:
            for totals in running:
                results = [
                    _result(variant, counts, rehearsal.change) for variant, counts in zip(tried, totals, strict=True)
                ]
                yield {
                    "prepared": plan_named(view.moment.ledger, rehearsal.prepared).name,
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


def format_mean(found: float, error: float) -> str:
    return f"{found:.1f} ± {math.ceil(10 * error) / 10:.1f}"
