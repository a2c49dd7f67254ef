"""The length of a track, and which boxes a hit marks."""

from itertools import combinations
from typing import Literal

from msgspec import Struct

from rules.damage import stress_bonus
from rules.options import Options, Stress

Quality = Literal["average", "fair", "good"]

ACCELERATED_BOXES = 3
EXTRA_MILD = 5  # the Physique or Will that earns another slot
FOE_BOXES: dict[Quality, int] = {"average": 0, "fair": 1, "good": 2}
STANDARD_TRACKS = ("shield", "physical", "mental")


class Boxes(Struct, frozen=True):
    """A track: boxes are counted from 1, as on the sheet."""

    size: int
    marked: frozenset[int] = frozenset()

    @property
    def free(self) -> list[int]:
        return [box for box in range(1, self.size + 1) if box not in self.marked]

    def __str__(self) -> str:
        return "".join("X" if box in self.marked else "O" for box in range(1, self.size + 1))


def length(rating: int, options: Options) -> int:
    """Return the length of a named fighter's track, given their Physique or Will."""
    bonus = stress_bonus(rating)
    return (3, 4, 6)[bonus] if options.stress == "points" else options.base_boxes + bonus


def without_pairs(stress: Stress) -> Stress:
    """Return how a shield or a nameless foe is marked. Neither checks two boxes."""
    return "mark_one" if stress == "check_two" else stress


def to_mark(track: Boxes, damage: int, stress: Stress) -> tuple[int, ...] | None:
    """Return the boxes that hold this much damage, or None if the track cannot."""
    free = track.free
    if stress == "points":
        return tuple(free[:damage]) if len(free) >= damage else None
    if stress == "check_two":
        holding = (each for count in (1, 2) for each in combinations(free, count) if sum(each) >= damage)
        return min(holding, key=lambda each: (sum(each), len(each), each[-1]), default=None)
    box = next((box for box in free if box >= damage), None)
    if box is None:
        return None
    return tuple(lower for lower in free if lower <= box) if stress == "fill" else (box,)


def rolls_up(boxes: tuple[int, ...], damage: int, stress: Stress) -> bool:
    """Return whether a hit marked a higher box because its own was taken."""
    return stress != "points" and 0 < damage < max(boxes)


def total_capacity(track: Boxes, stress: Stress) -> int:
    """Return the damage that the free boxes could hold in all, over several hits."""
    return len(track.free) if stress == "points" else sum(track.free)


def damage_to_drop(member: Boxes, stress: Stress) -> int:
    """Return the damage that it takes to drop one member of a mob."""
    return capacity(member, stress) + 1


def capacity(track: Boxes, stress: Stress) -> int:
    """Return the biggest hit that a shield or a nameless foe can hold now."""
    return len(track.free) if stress == "points" else max(track.free, default=0)


def damage_mob(front: Boxes, members: int, damage: int, stress: Stress) -> tuple[int, int, tuple[int, ...]]:
    """Apply damage to a mob. Return how many fall, the damage left for the next one, and the boxes it marks."""
    fallen = 0
    while damage > 0 and fallen < members:
        if boxes := to_mark(front, damage, stress):
            return fallen, damage, boxes
        damage -= damage_to_drop(front, stress)
        fallen += 1
        front = Boxes(front.size)
    return fallen, 0, ()
