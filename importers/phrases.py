"""Lists and skills, as stat blocks and spreadsheet cells write them out."""

import re
from collections.abc import Iterator

from importers import cells, secrecy, words
from importers.cells import quoted
from importers.sketch import Sketch
from importers.stunts import split_name
from rules.skills import LADDER

BULLET = re.compile(r"(?:[-*+–]\s+|[•·◦▪●‣■►]\s*(?=\w|[“\"*])|[0-9]{1,2}[.)]\s+)(?=\S)")
_RUNG = rf"\b(?:{'|'.join(LADDER.values())})\b"
_SIGNED = r"(?:[+−–] ?|(?<!\w)-)[0-9]{1,2}\b"
_NUMBER = rf"\( ?(?:{_SIGNED}|[0-9]{{1,2}}) ?\)|{_SIGNED}"
# The first that matches in a piece says how its ratings are written: in `Great Axe +2`, Great is no rating.
_RATINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_RUNG} ?(?:{_NUMBER})|\((?:{_RUNG},? ?{_SIGNED}|{_SIGNED},? ?{_RUNG})\)|^{_SIGNED} \(?{_RUNG}\)?|{_NUMBER}",
        rf"(?:{_RUNG} )?(?<![\w.])[0-9]{{1,2}}(?![\w.])",
        rf"^{_RUNG}|\(?{_RUNG}\)?$",
    )
]
_AND = re.compile(r" and | & | ?/ ?")
_OWN_RUNG = re.compile(rf"^([^\W\d]+) ({_NUMBER})(?=:? ?[^\W\d][^0-9]*$)", re.MULTILINE)
_NEXT_STUNT = re.compile(r"(?<=[.!]) (?!Note:)(?=[A-Z][\w’'-]*(?: [\w’'-]+){0,4}: )")
_NEXT_BECAUSE = re.compile(r"(?<=[.!;]) (?=Because )")


def pieces(text: str, marks: str) -> list[str]:
    """Split at any of these marks, except between brackets or quotation marks."""
    found, piece = [], ""
    for token in re.findall(
        r'\|\|[^\s|][^|\n]*\|\||\([^()\n]*\)|“[^“”\n]*”|"[^"\n]*"|\[[^\[\]\n]*\]|<\w[^<>\n]*>|.', text, re.DOTALL
    ):
        if len(token) == 1 and token in marks:
            found.append(piece)
            piece = ""
        else:
            piece += token
    return [piece.strip() for piece in (*found, piece) if piece.strip()]


def items(text: str) -> list[str]:
    """A list that is one a line, or else has semicolons."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    lines = [line[bullet.end() :] if (bullet := BULLET.match(line)) else line for line in lines]
    return lines if len(lines) != 1 else pieces(lines[0], ";|•·")


def by_commas(text: str, notes: list[str], what: str) -> list[str]:
    """`Field medic, reluctantly` is one thing. A comma may part two, or belong to one, so it is noted."""
    found: list[str] = []
    for piece in pieces(text, ","):
        if found and piece[0].islower() and not text[0].islower():
            found[-1] += f", {piece}"
        else:
            found.append(piece)
    if len(found) < 2:
        return [text]
    notes.append(f"Split {quoted(text)} at its commas, into {len(found)} {what}.")
    return found


def stunt_list(line: str, notes: list[str], alone: bool) -> list[str]:
    """A line of names is several stunts. In a stunt's text, a comma or a semicolon is only that."""
    public, secret = secrecy.from_label(line)
    if secret:
        return [*(stunt_list(public, notes, alone) if public else ()), secret]
    if len(listed := pieces(line, ";|")) > 1 and all(split_name(each)[0] and each[0].isupper() for each in listed):
        return listed
    whole = not secrecy.is_marked(line)  # a cut inside an aside would part it from its mark
    if whole and line.startswith("Because "):
        return _NEXT_BECAUSE.split(line)
    if whole and len(listed := _NEXT_STUNT.split(line)) > 1 and all(split_name(each)[0] for each in listed):
        return listed
    names = alone and all(split_name(each) == (each, "") for each in pieces(line, ","))
    return by_commas(line, notes, "stunts") if names else [line]


def skills_in(text: str) -> Iterator[tuple[str, str]]:
    """Each name with its rating, which is empty if it has none: `Good (+3) Fight and Lore`, or `Fight +3, Lore 2`."""
    text = re.sub(rf"({_RUNG}) ?[/:] ?(?={_SIGNED})", r"\1 ", text, flags=re.IGNORECASE)
    text = _OWN_RUNG.sub(lambda found: found[0] if _is_known(found[1]) else found[2], text)
    # A line goes on after a comma or an “and”, and so does a rating that stands alone.
    text = re.sub(r"(,| and| &)\n", r"\1 ", text)
    rung, unused = "", False
    for line in text.split("\n"):
        rung = rung if unused else ""
        waiting: list[str] = []  # names whose rating may yet follow
        for piece in pieces(line.rstrip("."), ",;|•·"):
            parts = _parted(piece)
            if len(parts) > 1 and parts[0] and not parts[-1]:  # each name comes before its rating
                for name, rating in zip(parts[::2], parts[1::2], strict=False):
                    for each in waiting:  # in `Fight +2, knife, Shoot +1` the knife is no skill
                        yield each, rating * (words.is_skill(each) or each[0].islower() <= name[:1].islower())
                    yield from ((each, rating) for each in _names(name, only_known=True))
                    waiting = []
                rung, unused = "", False
                continue
            for rating, names in zip((rung, *parts[1::2]), parts[::2], strict=True):
                rung, unused = rating, not names
                if rung:
                    yield from ((each, rung) for each in _names(names))
                else:
                    waiting += _names(names)
        yield from ((each, "") for each in waiting)


def is_rated(piece: str) -> bool:
    return any(each.search(piece.strip()) for each in _RATINGS)


def leading_rating(piece: str) -> str:
    return next((found[0] for each in _RATINGS if (found := each.match(piece))), "")


def _is_known(word: str) -> bool:
    """Any other word before a number is a rung of the table's own ladder, such as Skilled."""
    return words.is_skill(word) or cells.as_rating(word) is not None


def _parted(piece: str) -> list[str]:
    """Text and ratings by turns, with text at both ends."""
    pattern = next((each for each in _RATINGS if each.search(piece)), _RATINGS[0])
    parts = re.split(f"({pattern.pattern})", piece, flags=re.IGNORECASE)
    return [re.sub("[(),]", " ", part).strip() if at % 2 else part.strip(" \t:=-–—") for at, part in enumerate(parts)]


def _names(text: str, only_known: bool = False) -> list[str]:
    text = re.sub(r"^(?:at\b|in\b|and\b|skills?\b|approach(?:es)?\b)[: ]*", "", text, flags=re.IGNORECASE)
    names = [name.strip() for name in _AND.split(text)]
    if only_known and not all(map(words.is_skill, names)):
        names = [text]
    return [name for name in names if not cells.is_blank(name)]


def read_skills(sketch: Sketch, text: str) -> None:
    for name, rating in skills_in(text):
        if rating:
            sketch.skill(name, rating)
        else:
            sketch.notes.append(f"Skipped {quoted(name)} among the skills: it has no rating.")
