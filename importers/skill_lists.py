"""A list of skills, and what else people write into one."""

import re

from importers import cells, gear, harm, phrases, secrecy, words
from importers.cells import quoted
from importers.sketch import Sketch

_BRACKETS = re.compile(r" ?\(((?:[^()\n]|\([^()\n]*\))*)\)")
_PIECE = re.compile(rf"(?:{secrecy.SPOILER.pattern}|{_BRACKETS.pattern}|\[[^\[\]\n]*\]|[^,;|•·\n])+")
_STRESS = re.compile(r"\bstress\b|^[0-9]+ (?:physical|mental|box(?:es)?)\b", re.IGNORECASE)
_SLOT = re.compile(r"\b(?:consequences?|mild|moderate|severe)\b", re.IGNORECASE)
_NO_SKILL = re.compile(r"\b(?:hp|hit points|refresh|fate points?|fp|qty|mob of)\b", re.IGNORECASE)


def sifted(text: str) -> tuple[str, list[str]]:
    """The skills alone, and the other pieces."""
    others: list[str] = []
    lines = []
    for line in text.split("\n"):
        public, secret = secrecy.from_label(line)
        others.append(secret)
        lines.append(_PIECE.sub(lambda piece: _sift(piece[0], others), re.sub(r"(?<=[0-9)])\. ", "; ", public)))
    return "\n".join(lines), list(filter(None, others))


def _sift(piece: str, others: list[str]) -> str:
    whole, outside = piece.strip(" ."), _BRACKETS.sub("", piece).strip(" .")
    if secrecy.is_marked(whole):
        others.append(whole)
        return phrases.leading_rating(whole)  # it holds for the skills that follow
    # `Heavy Weapon +3` and `Fight +2 (Weapon:1)` are skills.
    worn = gear.GEAR.search(outside if phrases.is_rated(outside) else whole)
    if (worn and not re.search(r"(?i)\w weapon \+", outside)) or any(
        pattern.search(outside) for pattern in (_STRESS, _SLOT, _NO_SKILL)
    ):
        others.append(whole)
        return ""
    kept, at = "", 0
    for found in _BRACKETS.finditer(piece):
        kept, at = kept + piece[at : found.start()], found.end()
        inside, numbered = found[1], re.search("[+−–-] ?[0-9]", found[1])
        if cells.as_rating(inside.replace(",", " ")) is not None or not (numbered or re.search("[0-9)]$", kept)):
            kept += found[0]  # a rating, or part of a name such as `Lore (Arcana)`
        elif not phrases.is_rated(kept + piece[at:]) and _lists_skills(inside):
            others.append(kept.strip())
            kept = _PIECE.sub(lambda each: _sift(each[0], others), inside)
        else:
            others.append(found[0].strip())
    return kept + piece[at:]


def _lists_skills(text: str) -> bool:
    return any(rating and words.is_skill(name) for name, rating in phrases.skills_in(text))


def read_skills(sketch: Sketch, text: str) -> None:
    text, others = sifted(text)
    phrases.read_skills(sketch, text)
    for piece in others:
        if secrecy.is_marked(piece):
            sketch.withhold(piece)
        elif piece.startswith("("):
            sketch.notes.append(f"Skipped {quoted(piece)} among the skills.")
        elif gear.GEAR.search(piece):
            gear.read_gear(sketch, piece)
        elif _SLOT.search(piece):
            harm.read_consequences(sketch, piece)
        elif _STRESS.search(piece):
            harm.read_stress(sketch, piece)
        else:
            sketch.notes.append(f"Skipped {quoted(piece)} among the skills.")
