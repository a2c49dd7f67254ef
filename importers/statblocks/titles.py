"""What a stat block says of a fighter beside the name: their side, their role, and whether they are a mob."""

import re
from typing import cast

from events.values import FighterRole, Mob, Side
from importers import words
from importers.cells import quoted, tidy
from importers.sketch import Sketch
from rules.stress import FOE_BOXES, Quality

_QUALITY = re.compile(r"\b(average|fair|good)\b(?: ?\(?\+[1-3]\)?)?")
_SIZE = re.compile(r"(?<![+\d])[x×]? ?([0-9]{1,3})(?![0-9]) ?[x×]?")
_NUMBERS = {"twenty": 20, "a dozen": 12, "a pair of": 2} | {
    word: number
    for number, word in enumerate(
        ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"), 2
    )
}
_COUNTED = re.compile(
    rf"(?:(?:a )?(?:mob|group) of )?([0-9]{{1,3}}|{'|'.join(_NUMBERS)})"
    r"(?: ?[x×] (.+)| (?!of )((?:average|fair|good) .+|.+(?:s|men)))",
    re.IGNORECASE,
)
_NAMELESS = re.compile(r"\b(?:mobs?|groups?|nameless|mooks?|fillers?|minions?)\b")
_FILLER = re.compile(r"\b(?:of|an?|size|quality|number|count|npcs?|members|strong)\b|[\W_]")
_SIDES: dict[Side, str] = {
    "players": "pcs?|players?( characters?)?|party",
    "opposition": "((main|major|minor|supporting) )?npcs?|foes?|"
    "enemy|enemies|opponent|monster|opposition|villain|boss|threat|hitter",
}
_ROLES: dict[str, FighterRole] = {"hazard": "hazard", "object": "object", "vehicle": "object", "ally": "npc"}


def side_of(said: str) -> Side | None:
    return next((side for side, pattern in _SIDES.items() if re.fullmatch(pattern, words.key(said))), None)


def counted(name: str) -> tuple[int, str] | None:
    """`6 thugs`, `Six average thugs` or `Thug x6`, as a number and a name. `Three Fingers` may be one person."""
    if found := _COUNTED.fullmatch(name):
        if found.start(1) == 0 and found[1].isalpha() and not _QUALITY.match((found[3] or "").lower()):
            return None
        size = int(found[1]) if found[1].isdigit() else _NUMBERS.get(words.key(found[1]))
        return (size, found[2] or found[3]) if size else None
    found = re.fullmatch(r"(.+) \(?[x×] ?([0-9]{1,3})\)?", name)
    return (int(found[2]), found[1]) if found else None


class Title:
    def __init__(self, sketch: Sketch) -> None:
        self.sketch = sketch
        self.size: int | None = None
        self.quality: Quality | None = None
        self.nameless = False

    def read(self, text: str) -> None:
        sketch = self.sketch
        sketch.name = tidy(text)
        sketch.veil_name()
        name = re.sub(
            r" ?[(\[]((?:[^()\[\]]|\([^()]*\))*)[)\]]",
            lambda aside: "" if self.take(aside[1]) else aside[0],
            sketch.name,
        )
        if found := counted(name):
            self.size, name = found
            quality, _, rest = name.partition(" ")
            name = rest if rest and quality.lower() in FOE_BOXES and self.take(quality) else name
        sketch.name = name.strip(" :")

    def take(self, said: str) -> bool:
        """False, and nothing is taken, unless every word is understood."""
        key = words.key(said)
        if side := side_of(said):
            self.sketch.side = side
        elif key in _ROLES:
            self.sketch.role, self.sketch.side = _ROLES[key], "players" if key == "ally" else self.sketch.side
        elif key == "hidden":
            self.sketch.hidden = True
        else:
            return self._take_mob(said.lower())
        return True

    def _take_mob(self, said: str) -> bool:
        quality, nameless = _QUALITY.search(said), _NAMELESS.search(said)
        rest = _NAMELESS.sub("", _QUALITY.sub("", said, count=1))
        size = _SIZE.search(rest)
        if _FILLER.sub("", _SIZE.sub("", rest, count=1)) or not (quality or nameless or size):
            return False
        self.nameless = True
        self.quality = cast(Quality, quality[1]) if quality else self.quality
        self.size = int(size[1]) if size else self.size
        return True

    def settle(self) -> None:
        """Call it once the skills and tracks are known."""
        sketch = self.sketch
        if not (self.nameless or self.size):
            return
        best = max(1, min(3, max(sketch.skills.values(), default=1)))
        sketch.mob = Mob(self.size or 1, self.quality or list(FOE_BOXES)[best - 1])
        what = f"a mob of {sketch.mob.size}" if sketch.mob.size > 1 else "one nameless foe"
        guessed = "" if self.quality else " by the best skill"
        sketch.notes.append(f"Read {quoted(sketch.name)} as {what}, of {sketch.mob.quality} quality{guessed}.")
