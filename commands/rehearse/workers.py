"""Rehearsing in processes of their own, which share neither the GIL nor their memory with the table."""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Generator
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from msgspec import Struct
from msgspec.structs import replace

from commands.rehearse import fights, policy
from commands.rehearse.fights import Counts, Setup
from events.errors import StoreError

BATCH = 5  # fights of each variant, between one report and the next


class Job(Struct, frozen=True):
    setups: list[Setup]
    seed: int
    fights: int
    first: int = 0  # this worker's first batch
    every: int = 1  # and how many workers take turns

    @property
    def batches(self) -> range:
        return range(self.first * BATCH, self.fights, self.every * BATCH)


def running_totals(job: Job, workers: int) -> Generator[list[Counts], None, None]:
    """After each batch, in order, so the same seed gives the same totals however many share the work.

    Closing it ends the workers. If this process dies, they end at their next report.
    """
    workers, totals = min(workers, len(job.batches)), [Counts() for _ in job.setups]
    with ExitStack() as running:
        reports = []
        for number in range(workers):
            worker = running.enter_context(
                subprocess.Popen(
                    [sys.executable, "-m", __name__],
                    cwd=Path(__file__).parents[2],  # so that it imports this very fatelog
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                )
            )
            running.callback(worker.kill)
            assert worker.stdin and worker.stdout
            reports.append((worker.stdin, worker.stdout, replace(job, first=number, every=workers)))
        for orders, _, share in reports:
            pickle.dump(share, orders)
            orders.close()
        for number in range(len(job.batches)):
            for total, counts in zip(totals, _next_report(reports[number % workers][1]), strict=True):
                total.add(counts)
            yield totals


def _next_report(reports: IO[bytes]) -> list[Counts]:
    try:
        counts: list[Counts] = pickle.load(reports)
    except (EOFError, pickle.UnpicklingError):
        raise StoreError("The rehearsal’s process ended before it was done. Try again.") from None
    return counts


def _main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C reaches every process of a terminal
    if sys.platform != "win32":
        os.nice(19)
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    job: Job = pickle.load(sys.stdin.buffer)
    tactics = [policy.Tactics() for _ in job.setups]
    for first in job.batches:
        numbers = range(first, min(first + BATCH, job.fights))
        played = [fights.play(setup, own, job.seed, numbers) for setup, own in zip(job.setups, tactics, strict=True)]
        pickle.dump(played, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _main()
