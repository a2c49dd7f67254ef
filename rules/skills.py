"""Skill names, the ladder, and who goes first."""

import unicodedata
from collections.abc import Mapping

from rules.options import Preset

CORE = (
    "Athletics", "Burglary", "Contacts", "Crafts", "Deceive", "Drive", "Empathy", "Fight", "Investigate",
    "Lore", "Notice", "Physique", "Provoke", "Rapport", "Resources", "Shoot", "Stealth", "Will",
)  # fmt: skip
APPROACHES = ("Careful", "Clever", "Flashy", "Forceful", "Quick", "Sneaky")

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


def in_book(preset: Preset) -> tuple[str, ...]:
    if preset == "accelerated":
        return APPROACHES
    return ("Academics", *CORE) if preset == "condensed" else CORE


def folded(name: str) -> str:
    """The form in which names are compared: letter case, spacing and how an accent was typed do not count."""
    if name.isascii():
        return " ".join(name.lower().split())
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def rating(skills: Mapping[str, int], skill: str) -> int:
    """A skill that is not on the sheet is 0."""
    if skill in skills:
        return skills[skill]
    wanted = folded(skill)
    return next((value for name, value in skills.items() if folded(name) == wanted), 0)


def initiative(skills: Mapping[str, int], preset: Preset, mental: bool) -> tuple[int, ...]:
    """Higher goes first."""
    if preset == "accelerated":
        return (rating(skills, "Careful" if mental else "Quick"),)
    names = ("Empathy", "Rapport", "Will") if mental else ("Notice", "Athletics", "Physique")
    return tuple(rating(skills, name) for name in names)


def with_teamwork(rating: int, members: int) -> int:
    """A mob adds 1 for each member after the first, to a skill that it has."""
    return rating + members - 1 if members > 1 and rating >= 1 else rating


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def on_ladder(total: int) -> str:
    """`Good (+3)`, or the bare number past either end."""
    return f"{LADDER[total]} ({signed(total)})" if total in LADDER else signed(total)
