"""The length of a track, and which boxes a hit marks."""

from typing import Literal

from msgspec import Struct

from rules.damage import stress_bonus
from rules.options import Stress

Weight = Literal["light", "medium", "heavy"]
Quality = Literal["average", "fair", "good"]

SHIELD_BOXES = 4
ARMOR_BOXES = 2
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


def length(rating: int, stress: Stress) -> int:
    """Return the length of a named fighter's track, given their Physique or Will."""
    return (3, 4, 6)[stress_bonus(rating)] if stress == "points" else 2 + stress_bonus(rating)


def to_mark(track: Boxes, damage: int, stress: Stress) -> tuple[int, ...] | None:
    """Return the boxes that hold this much damage, or None if the track cannot."""
    free = track.free
    if stress == "points":
        return tuple(free[:damage]) if len(free) >= damage else None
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
    """Return the biggest hit that the track can hold now."""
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
