"""What the headings of a roster spreadsheet mean."""

import re
from collections.abc import Sequence

from msgspec import Struct

from commands.files.characters import words

HEADER_WITHIN = 50  # rows


class Column(Struct, frozen=True, order=True):
    field: str
    number: int = 0  # which weapon, stunt or aspect
    label: str = ""  # which skill, track, slot or aspect


# `#` stands for a number, which may be left out.
_HEADINGS = {
    "name": "(character |fighter |pc |npc )?name|nom|nombre|nome",
    "character": "character|fighter",
    "side": "side|team|pc npc",
    "fate_points": "(current )?fate ?points?|fp",
    "refresh": "refresh( rate)?",
    "weapon": "weapons?#( name)?#",
    "weapon_rating": "weapon# ?rating#",
    "weapon_piercing": "(weapon# ?)?piercing#",
    "armor": "armou?r",
    "armor_rating": "armou?r ?rating",
    "armor_hardened": "(armou?r ?)?hardened",
    "armor_class": "armou?r ?(class|weight|type)",
    "shield": "shields?( class| weight| type)?",
    "stunt": "stunts?#( name)?",
    "stunt_bonus": "stunt# ?bonus#",
    "mob_size": "mob ?size",
    "mob_quality": "(mob ?)?quality",
    "hidden": "hidden",
    "sheet_hidden": "sheet ?hidden",
    "hidden_aspect": "(hidden|secret) ?aspects?#",
    "other": "notes?|comments?|description|player( name)?|id|no|nr|row|index|age|level|xp|session|page|total|count"
    "|unnamed#|skill points|(physical |mental )?stress( boxes)?",
}
_PATTERNS = {field: re.compile(text.replace("#", "(?: ([0-9]{1,3}))?")) for field, text in _HEADINGS.items()}
_NUMBERED = ("weapon", "stunt", "hidden_aspect")
_EXACT = re.compile(r"(skill|track|marked) ?: ?(.+)", re.IGNORECASE | re.ASCII)
_CONSEQUENCE = re.compile(r"((physical |mental )?mild|moderate|severe|extreme)( [2468])?|.*\bconsequence\b.*")


def meaning(heading: str) -> Column | None:
    """None for a heading that is a skill only if ratings stand under it."""
    if exact := _EXACT.fullmatch(heading):
        return Column(exact[1].lower(), label=exact[2])
    key = words.key(heading)
    if heading == "#":
        return Column("other")
    for field, pattern in _PATTERNS.items():
        if found := pattern.fullmatch(key):
            number = int(next(filter(None, re.findall("[0-9]+", found[0])), 1))
            return Column(field, number if field.startswith(_NUMBERED) else 0)
    if key in ("high concept", "highconcept", "concept"):
        return Column("aspect", -2)
    if key == "trouble":
        return Column("aspect", -1)
    if _CONSEQUENCE.fullmatch(key) and (slot := words.slot(key)):
        return Column("consequence", label=slot)
    if "aspect" in words.topics(key):
        return Column("aspect", int(next(iter(re.findall("[0-9]{1,3}", key)), 0)), key)
    if words.is_skill(heading):
        return Column("known_skill", label=words.SKILLS.get(key, words.skill_name(heading)))
    return None


def score(row: Sequence[str]) -> int:
    """How much a row looks like the header: 0 unless it has a column of names."""
    known = [column.field for cell in row if cell and len(cell) < 100 and (column := meaning(cell))]
    return 2 * len(known) + (len(row) > 1) if {"name", "character"}.intersection(known) else 0
