"""What the books give a new character: skill ratings to place, aspects, stunts and refresh."""

from collections import Counter
from collections.abc import Iterable

from rules.presets import Preset

PYRAMID = (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)
APPROACH_RATINGS = (3, 2, 2, 1, 1, 0)
ASPECTS = 5
FREE_STUNTS = 3
STUNT_BONUS = 2
LOWEST_REFRESH = 1


def starting_ratings(preset: Preset) -> tuple[int, ...]:
    return APPROACH_RATINGS if preset == "accelerated" else PYRAMID


def left_to_place(preset: Preset, ratings: Iterable[int]) -> list[int]:
    """Return the starting ratings that no skill has yet, highest first. An unrated skill is at 0 anyway."""
    return [rating for rating in (Counter(starting_ratings(preset)) - Counter(ratings)).elements() if rating]


def beyond_the_start(preset: Preset, ratings: Iterable[int]) -> list[int]:
    """Return the ratings above 0 that a new character has no place for, highest first."""
    extra = Counter(ratings) - Counter(starting_ratings(preset))
    return sorted((rating for rating in extra.elements() if rating > 0), reverse=True)


def stunt_cost(stunts: int) -> int:
    """Return the refresh that this many stunts cost."""
    return max(0, stunts - FREE_STUNTS)
