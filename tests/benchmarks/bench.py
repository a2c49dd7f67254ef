"""What every measure shares: the campaigns, the clock, and a row of the table."""

import statistics
import time
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property

from commands.repository import CampaignRepository
from tests.benchmarks.fights import fight
from web.app import create_app


@dataclass(frozen=True)
class Row:
    measure: str
    figures: str
    result: str
    target: str = ""
    met: bool | None = None  # None where there is no target, or nothing was measured

    def __str__(self):
        met = {True: "yes", False: "**no**", None: ""}[self.met]
        return f"| {self.measure} | {self.figures} | {self.result} | {self.target} | {met} |"


HEADER = "| measure | figures | result | target | met |\n|---|---|---|---|---|"


def duration(seconds):
    scale, unit = (1, "s") if seconds >= 0.9995 else (1e3, "ms") if seconds >= 0.0009995 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def ratio(measure, large, small):
    return Row(measure, f"{duration(large)} against {duration(small)}", f"{large / small:.2f}×")


def at_most(measure, large, small, limit):
    return replace(ratio(measure, large, small), target=f"at most {limit}×", met=large / small <= limit)


class Clock:
    """Medians by name. Callers take turns between the sides of a ratio, so that both meet the same noise."""

    def __init__(self):
        self.samples = defaultdict(list)

    def time(self, name, work, *arguments):
        start = time.perf_counter()
        result = work(*arguments)
        self.samples[name].append(time.perf_counter() - start)
        return result

    def __getitem__(self, name):
        return statistics.median(self.samples[name])


def taking_turns(sides, rounds):
    """Each side once a round, in an order that rotates."""
    sides = list(sides)
    for number in range(rounds):
        first = number % len(sides)
        yield from sides[first:] + sides[:first]


class Bench(ExitStack):
    """All the campaigns share one SQLite file, and so one state of its write-ahead log."""

    def __init__(self, folder, smoke):
        super().__init__()
        self.folder, self.smoke = folder, smoke
        self.url = f"sqlite:///{folder / 'fatelog.db'}"
        self.repository = CampaignRepository(self.url)
        self.callback(self.repository.close)
        self._made = 0

    def rounds(self, usual):
        return 2 if self.smoke else usual

    def fight(self, events, **shape):
        """A new campaign, open in memory."""
        self._made += 1
        game = fight(self.repository, f"Campaign {self._made}", events, **shape)
        self.repository.open(game.id)
        return game

    @cached_property
    def longest(self):
        return self.fight(6_000 if self.smoke else 102_000)

    def encounters(self, count):
        return self.fight(count * 340, encounter=340, hidden_foes=True)

    @cached_property
    def many_encounters(self):
        return self.encounters(10 if self.smoke else 300)

    @cached_property
    def app(self):
        app = create_app(self.repository)
        self.callback(app.extensions["fatelog"].hub.stop)
        return app
