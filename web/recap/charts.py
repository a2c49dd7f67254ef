"""Compute the coordinates of a recap's charts. The templates turn them into SVG."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct

from projections.recap.model import Episode, Progress, Reserve, Standing
from projections.words import counted

MOST_POINTS = 300
MOST_LABELS = 10
MOST_ROWS = 8
BOX = 17  # from one box to the next
GAP = 12  # between tracks
MARGIN = 26  # for the exchange's number

T = TypeVar("T")


def evenly_spaced(items: Sequence[T], most: int) -> list[T]:
    """Return at most this many items, evenly spaced, with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[round(index * (len(items) - 1) / (most - 1))] for index in range(most)]


class ReserveChart(Struct, frozen=True):
    """The chart of what each side could still absorb. Positions are percentages of the plot, from its top left."""

    paths: dict[str, str]
    levels: list[tuple[int, float]]
    exchanges: list[tuple[int, float, float]]  # each with its left edge and its middle
    start: Reserve
    ends: list[Reserve]  # of each exchange


def reserve_lines(episode: Episode) -> ReserveChart | None:
    """Lay out the chart of reserves, with every exchange equally wide, however much happened in it."""
    if len(episode.reserves) < 2:
        return None
    start, *changes = episode.reserves
    last = max([changes[-1].exchange, *(each.exchanges[-1].exchange for each in episode.tracks)])
    first = start.exchange if episode.resumed else 1
    counts, done, width = Counter(each.exchange for each in changes), Counter[int](), 100 / (last - first + 1)
    placed = []
    for each in changes:
        done[each.exchange] += 1
        placed.append(((each.exchange - first + done[each.exchange] / (counts[each.exchange] + 1)) * width, each))
    highest = max(1, *(max(each.players, each.opposition) for each in episode.reserves))
    step: int = next(size * 10**power for power in range(9) for size in (1, 2, 5) if size * 10**power * 6 >= highest)
    top = -(-highest // step) * step

    def height(amount: int) -> float:
        return round(100 - 100 * amount / top, 2)

    def path(side: str) -> str:
        steps = "".join(f"H{x:.2f}V{height(getattr(each, side))}" for x, each in evenly_spaced(placed, MOST_POINTS))
        return f"M0 {height(getattr(start, side))}{steps}H100"

    return ReserveChart(
        {side: path(side) for side in ("players", "opposition")},
        [(level, height(level)) for level in range(0, top + 1, step)],
        [
            (n, round((n - first) * width, 2), round((n - first + 0.5) * width, 2))
            for n in evenly_spaced(range(first, last + 1), MOST_LABELS)
        ],
        start,
        evenly_spaced(list({each.exchange: each for each in changes}.values()), MOST_POINTS),
    )


class TrackChart(Struct, frozen=True):
    """The chart of one fighter's tracks, with a row for each exchange."""

    columns: dict[str, int]  # where each track begins
    notes_at: int
    rows: list[tuple[Standing, str]]
    description: str


def _note(row: Standing, short: bool = True) -> str:
    if row.status != "active":
        return row.status.replace("_", " ")
    if row.mob_size is not None:
        return f"{row.mob_size} left"
    wounds = f"{row.consequences} conseq." if short else counted(row.consequences, "consequence")
    return wounds if row.consequences else ""


def track_grid(progress: Progress) -> TrackChart:
    rows = evenly_spaced(progress.exchanges, MOST_ROWS)
    columns, left = {}, MARGIN
    for name in dict.fromkeys(name for row in rows for name, boxes in row.tracks.items() if boxes):
        columns[name] = left
        left += max(3, *(len(row.tracks.get(name, "")) for row in rows)) * BOX + GAP

    def said(row: Standing) -> str:
        marks = [f"{name} {boxes.count('X')} of {len(boxes)} marked" for name, boxes in row.tracks.items() if boxes]
        note = _note(row, short=False)
        return f"Exchange {row.exchange}: {', '.join(filter(None, [*marks, note]))}."

    return TrackChart(columns, left - GAP // 2, [(row, _note(row)) for row in rows], " ".join(map(said, rows)))
