"""Skill names and uses, the ladder, and who goes first."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from rules.presets import Preset

CORE = (
    "Athletics", "Burglary", "Contacts", "Crafts", "Deceive", "Drive", "Empathy", "Fight", "Investigate",
    "Lore", "Notice", "Physique", "Provoke", "Rapport", "Resources", "Shoot", "Stealth", "Will",
)  # fmt: skip
APPROACHES = ("Careful", "Clever", "Flashy", "Forceful", "Quick", "Sneaky")
WELL_KNOWN = (*CORE, *APPROACHES, "Academics", "Pilot")

# By the kind of harm.
ATTACKS = {"physical": ("Fight", "Shoot"), "mental": ("Provoke",)}
DEFENSES = {"physical": ("Athletics",), "mental": ("Will",)}
STEERING = ("Drive", "Pilot")
# Any other skill of the books is opposed by itself.
_OPPOSED_BY = {
    "burglary": ("Notice",),
    "deceive": ("Empathy",),
    "drive": STEERING,
    "empathy": ("Deceive",),
    "fight": ("Athletics", "Fight"),
    "investigate": ("Deceive", "Stealth"),
    "notice": ("Stealth",),
    "pilot": STEERING[::-1],
    "provoke": ("Will",),
    "rapport": ("Will",),
    "shoot": ("Athletics",),
    "stealth": ("Notice",),
}

_RUNGS = (
    "Terrible",
    "Poor",
    "Mediocre",
    "Average",
    "Fair",
    "Good",
    "Great",
    "Superb",
    "Fantastic",
    "Epic",
    "Legendary",
)
LADDER = dict(enumerate(_RUNGS, start=-2))


def book_skills(preset: Preset) -> tuple[str, ...]:
    """Return the skills or approaches that the preset's rulebook lists."""
    if preset == "accelerated":
        return APPROACHES
    return ("Academics", *CORE) if preset == "condensed" else CORE


@lru_cache(maxsize=4096)  # every join compares its name with the whole roster's
def folded(name: str) -> str:
    """Return the form in which names are compared: case, spacing and how an accent was typed do not count."""
    if name.isascii():
        return " ".join(name.lower().split())
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def rating(skills: Mapping[str, int], skill: str) -> int:
    """Return a skill's rating, or 0 if it is not on the sheet."""
    if skill in skills:
        return skills[skill]
    wanted = folded(skill)
    return next((value for name, value in skills.items() if folded(name) == wanted), 0)


def opposed_by(skill: str) -> tuple[str, ...]:
    """Return the skills that usually oppose an overcome or an advantage made with this one, if the books have it."""
    wanted = folded(skill)
    return _OPPOSED_BY.get(wanted) or tuple(each for each in (*CORE, "Academics") if folded(each) == wanted)


def with_teamwork(rating: int, members: int) -> int:
    """Return a mob's rating: it adds 1 for each member after the first, to a skill that it has."""
    return rating + members - 1 if members > 1 and rating >= 1 else rating


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def on_ladder(total: int) -> str:
    """Format a total as `Good (+3)`, or as a bare number past either end of the ladder."""
    return f"{LADDER[total]} ({signed(total)})" if total in LADDER else signed(total)
