"""Which boxes a recharge clears."""

SHIFTS_PER_BOX = 2


def next_to_clear(marked: frozenset[int], reach: int, any_lower: bool) -> int | None:
    """Return the box that a supplemental recharge clears, if any."""
    lowest = 1 if any_lower else reach - 1
    return max((box for box in marked if lowest <= box <= reach), default=None)


def cleared_by_roll(marked: frozenset[int], reach: int, any_lower: bool, shifts: int) -> tuple[int, ...]:
    """Return the boxes that a rolled recharge clears.

    They are the one that a supplemental recharge would, then more for a good roll, lowest first and at any height.
    """
    first = next_to_clear(marked, reach, any_lower)
    more = sorted(box for box in marked if box != first)[: max(0, shifts) // SHIFTS_PER_BOX]
    return tuple(sorted(more if first is None else [first, *more]))


def regenerated(marked: frozenset[int], reach: int, any_lower: bool, times: int) -> tuple[int, ...]:
    """Return the boxes that this many supplemental recharges would clear."""
    left = marked
    for _ in range(times):
        left -= {next_to_clear(left, reach, any_lower)}
    return tuple(sorted(marked - left))
