"""Where one fighter ends and the next begins, and which lines stand under which label."""

import re
from collections.abc import Iterable
from itertools import takewhile

from msgspec import Struct, field
from msgspec.structs import replace

from importers import cells, secrecy, words
from importers.phrases import pieces, skills_in
from importers.sketch import check_count
from importers.skill_lists import sifted
from importers.statblocks import labels
from importers.statblocks.lines import TextLine

_LISTS = ("aspects", "aspect", "stunts", "gear", "weapon", "consequences", "remarks", "other", "secret")
_OPENING = ("aspects", "aspect", "skills")
_RATED_AT = re.compile(r"\w+ ?\([+\-−–] ?[0-9]\) at\b")
_OF_A_SHEET = re.compile(r"^(?:[0-9] stress\.?$|stress:? ?[0-9])|\b(?:weapon|armou?r): ?[0-9]", re.IGNORECASE)
_ONE_LINERS = (
    re.compile(r"(.{1,80}?)(?::| [-–—]) (?![^(]*\))(.+)"),
    re.compile(r"(.{1,80}?) \(((?:[^()]|\([^()]*\))+)\)\.?"),
)


class Stanza(Struct):
    kind: str
    label: str = ""  # empty where a line of skills speaks for itself
    lines: list[TextLine] = field(default_factory=list)
    inline: bool = False  # whether the first line followed the label
    level: int = 0
    bullet: bool = False
    private: bool = False  # straight under a label such as `Secret`, or anywhere under `GM only`


class Block(Struct):
    title: TextLine | None = None
    sections: list[Stanza] = field(default_factory=lambda: [Stanza("preamble")])

    def has(self, kind: str, label: str | None = None) -> bool:
        return any(each.kind == kind and label in (None, words.key(each.label)) for each in self.sections)


def is_skills(text: str, sure: bool) -> bool:
    """Whether a line is nothing but rated skills. To be `sure` takes a number, and a skill that is known."""
    if len(text) > 400 or not (re.search("[0-9]", text) or (not sure and len(text.split()) > 1)):
        return False
    if _RATED_AT.match(text):
        return True
    found = list(skills_in(sifted(text)[0]))
    if not found or not all(rating for _, rating in found):
        return not sure and not found and cells.as_rating(text) is not None and not text.isdigit()
    if any(words.is_skill(name) for name, _ in found):
        return True
    signed = all(re.search("[+−-]", rating) for _, rating in found)
    return not sure and signed and not re.search(r"[^:] \([^()]*\)$", text)


def one_liner(text: str) -> tuple[str, str] | None:
    """The name and the rest of `Gate thug: Fight +2, a knife` or `Sniper (Shoot +3)`."""
    for found in filter(None, (each.fullmatch(text) for each in _ONE_LINERS)):
        name, rest = found[1], found[2]
        rated = any(is_skills(each, sure=True) for each in (rest, *pieces(rest, ",;")[:1]))
        if rated and cells.as_rating(name) is None and not words.is_skill(name) and not is_skills(name, sure=True):
            return name, rest
    return None


def _outgrows_a_stunt(text: str) -> bool:
    """`Keen Eye: Notice +2` may be a stunt. With stress, a weapon or a second skill, it is a fighter."""
    found = one_liner(text)
    more = pieces(found[1], ",;")[1:] if found else []
    return any(is_skills(each, sure=True) or _OF_A_SHEET.search(each) for each in more)


def _opens(line: TextLine, kinds: tuple[str, ...] = _OPENING) -> bool:
    found = labels.labelled(line.text)
    return found[0] in kinds if found else is_skills(line.text, sure=True)


def _names_hidden(line: TextLine, below: list[TextLine]) -> bool:
    """`Hidden: Assassin` is a name if it stands out, and has aspects or skills of its own."""
    found = labels.labelled(line.text)
    own = takewhile(lambda each: not 0 < each.level <= line.level, below)
    if line.veiled and line.level and not found:
        return any(_opens(each, ("skills",)) for each in own)
    if not (found and found[0] == "secret" and words.unmarked(line.text) == found[2]):
        return False
    if line.level:
        return any(map(_opens, own))
    apart = line.bold or (words.key(found[1]) == "hidden" and (line.spaced or line.number == 1))
    return apart and words.key(found[2]) not in ("yes", "no", "true", "false") and any(map(_opens, below[:1]))


def _is_title(line: TextLine) -> bool:
    if line.level or line.bold:
        return len(line.text) <= 100
    text = secrecy.without_asides(line.text) or line.text
    plain = len(text) <= 80 and not line.bullet and not line.private and ": " not in text
    return plain and not text[0].islower() and not text.endswith((".", ",", ";"))


def _standing(line: TextLine) -> int:
    """How much it stands out as a name."""
    return 4 if line.level else 3 if line.ruled else 2 if line.bold or line.text.isupper() else int(line.spaced)


class _Splitter:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.before: list[TextLine] = []  # the first name
        self.run: list[TextLine] = []  # the lines since the last label
        self.warned = False  # by a label such as `GM only`, in this block

    @property
    def section(self) -> Stanza:
        return self.blocks[-1].sections[-1] if self.blocks else Stanza("preamble")

    def take(self, line: TextLine, below: list[TextLine]) -> None:
        if line.struck:
            self.run.append(line)
        elif _names_hidden(line, below):
            if self.blocks:
                self.finish()
            self._begin(line, len(self.run))
        elif section := self._labelled(line):
            self._open(section, line)
        elif self._may_begin(line) and (found := one_liner(line.text)):
            self._begin(replace(line, text=found[0]), len(self.run))
            self.blocks[-1].sections.append(Stanza("skills", "", [replace(line, text=found[1])]))
        elif self._is_skills(line):
            self._open(Stanza("skills", "", [line]), line)
        else:
            self.run.append(line)

    def _labelled(self, line: TextLine) -> Stanza | None:
        if not (found := labels.labelled(line.text)):
            return None
        kind, label, rest = found
        now = self.section
        # A stunt or an aspect may be called Tactics or Shield, and a stunt's text may wrap before Weapon:2.
        member = (line.bullet and not now.bullet) or 0 < now.level < line.level
        if now.kind == "stunts" and kind != "secret" and (member or re.match("[0-9] [a-z]", rest)):
            return None
        if now.kind in ("aspects", "aspect") and not rest and member and not line.level and ":" not in line.text:
            return None
        if now.kind == "secret" and member and not line.level:
            return None
        # `Secret: …` is one more aspect, and `GM notes: …` is not.
        one_more = rest and words.is_mark(label) and labels.kind_of(words.without_secrecy(label)) is None
        if kind == "secret" and now.kind in ("aspects", "aspect") and one_more:
            return None
        return Stanza(kind, label, [replace(line, text=rest)] * bool(rest), bool(rest), line.level, line.bullet)

    def _is_skills(self, line: TextLine) -> bool:
        now = self.section
        ended = line.spaced or now.inline or any(each.level for each in self.run[-3:])
        if line.private or (now.kind in ("secret", "remarks", "other") and not ended):
            return False
        if now.kind == "stunts" and (line.bullet or not (line.spaced or self.run or now.lines) or one_liner(line.text)):
            return False
        first = not (self.blocks or self.run)
        return is_skills(
            line.text, sure=first or bool(line.level) or (now.kind in _LISTS and not now.inline) or now.kind == "stunts"
        )

    def _may_begin(self, line: TextLine) -> bool:
        """Whether a whole fighter may stand on this line."""
        now = self.section
        if now.kind in ("aspects", "aspect"):
            return now.inline and not (line.private or line.bullet or self.warned)
        if now.kind in _LISTS and now.inline and line.spaced:
            return not (line.private or line.bullet or self.warned or now.kind == "secret")
        if now.kind == "stunts" and line.spaced and (now.lines or self.run):
            return _outgrows_a_stunt(line.text) and not (line.private or line.bullet or self.warned)
        listing = now.kind in _LISTS or (now.kind == "skills" and now.label and not line.spaced)
        return not listing and not line.private

    def _open(self, section: Stanza, line: TextLine) -> None:
        block = self.blocks[-1] if self.blocks else None
        if section.kind == "name":
            if block and not block.title and not block.has("skills"):
                block.title = next(iter(section.lines), None)
            else:
                self._begin(next(iter(section.lines), None), len(self.run))
            section = Stanza("preamble")
        elif (at := self._title(section, block)) is not None:
            self._begin(self.run[at], at)
        elif block is None or (section.kind == "skills" and line.ruled and self._repeats(section, block)):
            self._begin(None, len(self.run))
        self.finish()
        self.warned &= not line.level
        section.private = self.warned or (self.section.kind == "secret" and not self.section.lines)
        self.warned |= (
            section.kind == "secret" and not (section.inline or line.level) and labels.is_warning(section.label)
        )
        if section.kind == self.section.kind == "skills" and not section.label:
            self.section.lines += section.lines
        else:
            self.blocks[-1].sections.append(section)

    def _repeats(self, section: Stanza, block: Block) -> bool:
        main = section.kind in (*_OPENING, "stunts", "stress") and words.key(section.label) not in ("aspect", "stunt")
        return main and bool(section.label) and block.has(section.kind, words.key(section.label))

    def _title(self, section: Stanza, block: Block | None) -> int | None:
        """Which of the lines since the last label names a new fighter, if one does."""
        now = self.section
        titles = [at for at, line in enumerate(self.run) if _is_title(line)]
        if block is not None and not any(map(block.has, labels.TELLING)):
            # So far it may be only a note's own heading or properties.
            titles = [at for at in titles if section.kind in _OPENING and (self.run[at].level or not block.title)]
            titles = [at for at in titles if not block.title or self.run[at].text not in block.title.text]
        elif block is not None:
            # The line after a bare label belongs to it, unless it stands out.
            awaited = bool(now.label) and not now.lines
            least = 1 if now.kind == "slot" or self._repeats(section, block) else 2
            titles = [at for at in titles if at or not awaited or _standing(self.run[at]) >= least]
            if block.title and block.title.level:
                peers = [at for at in titles if 0 < self.run[at].level <= block.title.level]
                if peers and (block.has("skills") or section.kind in _OPENING):
                    return peers[-1]
                titles = [at for at in titles if not self.run[at].level]
            if not self._repeats(section, block):
                alike = {now.kind, section.kind} <= {"aspects", "aspect"} or now.kind == section.kind
                opens = block.has("skills") and section.kind in _OPENING
                titles = [at for at in titles if opens and (_standing(self.run[at]) or not self._goes_on(at, alike))]
        if not titles:
            return None
        best = max(_standing(self.run[at]) for at in titles)
        titles = [at for at in titles if _standing(self.run[at]) == best]
        return titles[-1] if best == 4 or (now.kind in _LISTS and not (now.inline and best)) else titles[0]

    def _goes_on(self, at: int, alike: bool) -> bool:
        """Whether a line that does not stand out is more of the list above it."""
        now = self.section
        if now.kind != "skills":
            return alike or now.kind in _LISTS
        above = (now.lines + self.run[:at])[-1:]
        wrapped = any(line.text.endswith((",", " and")) or cells.as_rating(line.text) is not None for line in above)
        return wrapped or any(words.is_skill(name) for name, _ in skills_in(self.run[at].text))

    def _begin(self, title: TextLine | None, at: int) -> None:
        """The lines before `at` are left to whoever came before."""
        before, after = self.run[:at], self.run[at + 1 :]
        if title is None and not self.blocks:
            before, after = [], before
        if title and self.warned and self.section.kind == "secret" and not (before or self.section.lines):
            title = replace(title, veiled=True)
        self.warned = False
        (self.section.lines if self.blocks else self.before).extend(before)
        self.blocks.append(Block(title))
        self.run = after
        check_count(len(self.blocks))

    def finish(self) -> None:
        """Gives the waiting lines to the open section. A heading or a rule that is none of its own ends it."""
        for line in self.run:
            now = self.section
            names_stunt = now.kind == "stunts" and line.level > now.level > 0
            if ((line.level and not names_stunt) or line.ruled) and now.kind != "preamble" and now.lines:
                self.blocks[-1].sections.append(Stanza("other"))
            self.section.lines.append(line)
        self.run = []


def blocks_in(lines: Iterable[TextLine]) -> tuple[list[Block], list[TextLine]]:
    """The blocks, and the lines before the first."""
    splitter, lines = _Splitter(), list(lines)
    for at, line in enumerate(lines, 1):
        splitter.take(line, lines[at : at + 20])
    if splitter.blocks:
        splitter.finish()
    return splitter.blocks, splitter.before
