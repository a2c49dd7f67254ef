"""Split lines into one block for each fighter, and each block into labelled sections."""

import re
from collections.abc import Iterable
from itertools import takewhile

from msgspec import Struct, field
from msgspec.structs import replace

from importers.character_builder import check_count
from importers.fields.lists import skills_in, split_outside_brackets
from importers.fields.skill_lists import separate_skills
from importers.statblocks import labels
from importers.statblocks.lines import TextLine
from importers.text import scalars, secret_marks, vocabulary

_LISTS = ("aspects", "aspect", "stunts", "gear", "weapon", "consequences", "remarks", "other", "secret")
_OPENING = ("aspects", "aspect", "skills")
_RATED_AT = re.compile(r"\w+ ?\([+\-−–] ?[0-9]\) at\b")
_OF_A_SHEET = re.compile(r"^(?:[0-9] stress\.?$|stress:? ?[0-9])|\b(?:weapon|armou?r): ?[0-9]", re.IGNORECASE)
_ONE_LINERS = (
    re.compile(r"(.{1,80}?)(?::| [-–—]) (?![^(]*\))(.+)"),
    re.compile(r"(.{1,80}?) \(((?:[^()]|\([^()]*\))+)\)\.?"),
)


class LabelledLines(Struct):
    """A label and the lines under it."""

    kind: str
    label: str = ""  # empty where a line of skills speaks for itself
    lines: list[TextLine] = field(default_factory=list)
    inline: bool = False  # whether the first line followed the label
    level: int = 0
    bullet: bool = False
    private: bool = False  # straight under a label such as `Secret`, or anywhere under `GM only`


class Block(Struct):
    title: TextLine | None = None
    sections: list[LabelledLines] = field(default_factory=lambda: [LabelledLines("preamble")])

    def has(self, kind: str, label: str | None = None) -> bool:
        return any(each.kind == kind and label in (None, vocabulary.key(each.label)) for each in self.sections)


def is_skills(text: str, sure: bool) -> bool:
    """Return whether a line is nothing but rated skills. With `sure`, it needs a number and a known skill."""
    if len(text) > 400 or not (re.search("[0-9]", text) or (not sure and len(text.split()) > 1)):
        return False
    if _RATED_AT.match(text):
        return True
    found = list(skills_in(separate_skills(text)[0]))
    if not found or not all(rating for _, rating in found):
        return not sure and not found and scalars.as_rating(text) is not None and not text.isdigit()
    if any(vocabulary.is_skill(name) for name, _ in found):
        return True
    signed = all(re.search("[+−-]", rating) for _, rating in found)
    return not sure and signed and not re.search(r"[^:] \([^()]*\)$", text)


def one_line_fighter(text: str) -> tuple[str, str] | None:
    """Split `Gate thug: Fight +2, a knife` or `Sniper (Shoot +3)` into the name and the rest."""
    for found in filter(None, (each.fullmatch(text) for each in _ONE_LINERS)):
        name, rest = found[1], found[2]
        rated = any(is_skills(each, sure=True) for each in (rest, *split_outside_brackets(rest, ",;")[:1]))
        if (
            rated
            and scalars.as_rating(name) is None
            and not vocabulary.is_skill(name)
            and not is_skills(name, sure=True)
        ):
            return name, rest
    return None


def _is_more_than_a_stunt(text: str) -> bool:
    """Return whether a line has stress, a weapon or a second skill. `Keen Eye: Notice +2` alone may be a stunt."""
    found = one_line_fighter(text)
    more = split_outside_brackets(found[1], ",;")[1:] if found else []
    return any(is_skills(each, sure=True) or _OF_A_SHEET.search(each) for each in more)


def _opens(line: TextLine, kinds: tuple[str, ...] = _OPENING) -> bool:
    found = labels.parse_label(line.text)
    return found[0] in kinds if found else is_skills(line.text, sure=True)


def _names_a_hidden_fighter(line: TextLine, below: list[TextLine]) -> bool:
    """Return whether a line such as `Hidden: Assassin` is a name: it stands out, and has aspects or skills."""
    found = labels.parse_label(line.text)
    own = takewhile(lambda each: not 0 < each.level <= line.level, below)
    if line.hides_fighter and line.level and not found:
        return any(_opens(each, ("skills",)) for each in own)
    if not (found and found[0] == "secret" and vocabulary.without_secret_mark(line.text) == found[2]):
        return False
    if line.level:
        return any(map(_opens, own))
    apart = line.bold or (vocabulary.key(found[1]) == "hidden" and (line.spaced or line.number == 1))
    return apart and vocabulary.key(found[2]) not in ("yes", "no", "true", "false") and any(map(_opens, below[:1]))


def _is_title(line: TextLine) -> bool:
    if line.level or line.bold:
        return len(line.text) <= 100
    text = secret_marks.without_asides(line.text) or line.text
    plain = len(text) <= 80 and not line.bullet and not line.private and ": " not in text
    return plain and not text[0].islower() and not text.endswith((".", ",", ";"))


def _prominence(line: TextLine) -> int:
    """Return how much a line stands out as a name, from 0 to 4."""
    return 4 if line.level else 3 if line.ruled else 2 if line.bold or line.text.isupper() else 1 if line.spaced else 0


class _BlockSplitter:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.before: list[TextLine] = []  # the lines before the first name
        self.pending: list[TextLine] = []  # the lines since the last label
        self.gm_only = False  # this block has had a label such as `GM only`

    @property
    def section(self) -> LabelledLines:
        return self.blocks[-1].sections[-1] if self.blocks else LabelledLines("preamble")

    def add_line(self, line: TextLine, below: list[TextLine]) -> None:
        if line.struck:
            self.pending.append(line)
        elif _names_a_hidden_fighter(line, below):
            if self.blocks:
                self.flush()
            self._begin(line, len(self.pending))
        elif section := self._labelled(line):
            self._open(section, line)
        elif self._may_hold_a_fighter(line) and (found := one_line_fighter(line.text)):
            self._begin(replace(line, text=found[0]), len(self.pending))
            self.blocks[-1].sections.append(LabelledLines("skills", "", [replace(line, text=found[1])]))
        elif self._is_skills(line):
            self._open(LabelledLines("skills", "", [line]), line)
        else:
            self.pending.append(line)

    def _labelled(self, line: TextLine) -> LabelledLines | None:
        if not (found := labels.parse_label(line.text)):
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
        one_more = (
            rest and vocabulary.is_secret_mark(label) and labels.kind_of(vocabulary.without_secrecy(label)) is None
        )
        if kind == "secret" and now.kind in ("aspects", "aspect") and one_more:
            return None
        lines = [replace(line, text=rest)] if rest else []
        return LabelledLines(kind, label, lines, bool(rest), line.level, line.bullet)

    def _is_skills(self, line: TextLine) -> bool:
        now = self.section
        ended = line.spaced or now.inline or any(each.level for each in self.pending[-3:])
        if line.private or (now.kind in ("secret", "remarks", "other") and not ended):
            return False
        if now.kind == "stunts" and (
            line.bullet or not (line.spaced or self.pending or now.lines) or one_line_fighter(line.text)
        ):
            return False
        first = not (self.blocks or self.pending)
        return is_skills(
            line.text, sure=first or bool(line.level) or (now.kind in _LISTS and not now.inline) or now.kind == "stunts"
        )

    def _may_hold_a_fighter(self, line: TextLine) -> bool:
        """Return whether this line may hold a whole fighter."""
        now = self.section
        if now.kind in ("aspects", "aspect"):
            return now.inline and not (line.private or line.bullet or self.gm_only)
        if now.kind in _LISTS and now.inline and line.spaced:
            return not (line.private or line.bullet or self.gm_only or now.kind == "secret")
        if now.kind == "stunts" and line.spaced and (now.lines or self.pending):
            return _is_more_than_a_stunt(line.text) and not (line.private or line.bullet or self.gm_only)
        listing = now.kind in _LISTS or (now.kind == "skills" and now.label and not line.spaced)
        return not listing and not line.private

    def _open(self, section: LabelledLines, line: TextLine) -> None:
        block = self.blocks[-1] if self.blocks else None
        if section.kind == "name":
            if block and not block.title and not block.has("skills"):
                block.title = next(iter(section.lines), None)
            else:
                self._begin(next(iter(section.lines), None), len(self.pending))
            section = LabelledLines("preamble")
        elif (at := self._title(section, block)) is not None:
            self._begin(self.pending[at], at)
        elif block is None or (section.kind == "skills" and line.ruled and self._repeats(section, block)):
            self._begin(None, len(self.pending))
        self.flush()
        self.gm_only &= not line.level
        section.private = self.gm_only or (self.section.kind == "secret" and not self.section.lines)
        self.gm_only |= (
            section.kind == "secret" and not (section.inline or line.level) and labels.covers_all_below(section.label)
        )
        if section.kind == self.section.kind == "skills" and not section.label:
            self.section.lines += section.lines
        else:
            self.blocks[-1].sections.append(section)

    def _repeats(self, section: LabelledLines, block: Block) -> bool:
        main = section.kind in (*_OPENING, "stunts", "stress") and vocabulary.key(section.label) not in (
            "aspect",
            "stunt",
        )
        return main and bool(section.label) and block.has(section.kind, vocabulary.key(section.label))

    def _title(self, section: LabelledLines, block: Block | None) -> int | None:
        """Return the index of the pending line that names a new fighter, if one does."""
        now = self.section
        titles = [at for at, line in enumerate(self.pending) if _is_title(line)]
        if block is not None and not any(map(block.has, labels.CORE_KINDS)):
            # So far it may be only a note's own heading or properties.
            titles = [at for at in titles if section.kind in _OPENING and (self.pending[at].level or not block.title)]
            titles = [at for at in titles if not block.title or self.pending[at].text not in block.title.text]
        elif block is not None:
            # The line after a bare label belongs to it, unless it stands out.
            awaited = bool(now.label) and not now.lines
            least = 1 if now.kind == "slot" or self._repeats(section, block) else 2
            titles = [at for at in titles if at or not awaited or _prominence(self.pending[at]) >= least]
            if block.title and block.title.level:
                peers = [at for at in titles if 0 < self.pending[at].level <= block.title.level]
                if peers and (block.has("skills") or section.kind in _OPENING):
                    return peers[-1]
                titles = [at for at in titles if not self.pending[at].level]
            if not self._repeats(section, block):
                alike = {now.kind, section.kind} <= {"aspects", "aspect"} or now.kind == section.kind
                opens = block.has("skills") and section.kind in _OPENING
                titles = [
                    at
                    for at in titles
                    if opens and (_prominence(self.pending[at]) or not self._continues_list(at, alike))
                ]
        if not titles:
            return None
        best = max(_prominence(self.pending[at]) for at in titles)
        titles = [at for at in titles if _prominence(self.pending[at]) == best]
        return titles[-1] if best == 4 or (now.kind in _LISTS and not (now.inline and best)) else titles[0]

    def _continues_list(self, at: int, alike: bool) -> bool:
        """Return whether a line that does not stand out continues the list above it."""
        now = self.section
        if now.kind != "skills":
            return alike or now.kind in _LISTS
        above = (now.lines + self.pending[:at])[-1:]
        wrapped = any(line.text.endswith((",", " and")) or scalars.as_rating(line.text) is not None for line in above)
        return wrapped or any(vocabulary.is_skill(name) for name, _ in skills_in(self.pending[at].text))

    def _begin(self, title: TextLine | None, at: int) -> None:
        """Start a new block. The pending lines before `at` go to the previous one."""
        before, after = self.pending[:at], self.pending[at + 1 :]
        if title is None and not self.blocks:
            before, after = [], before
        if title and self.gm_only and self.section.kind == "secret" and not (before or self.section.lines):
            title = replace(title, hides_fighter=True)
        self.gm_only = False
        (self.section.lines if self.blocks else self.before).extend(before)
        self.blocks.append(Block(title))
        self.pending = after
        check_count(len(self.blocks))

    def flush(self) -> None:
        """Add the pending lines to the open section. A heading or a rule that does not belong to it ends it."""
        for line in self.pending:
            now = self.section
            names_stunt = now.kind == "stunts" and line.level > now.level > 0
            if ((line.level and not names_stunt) or line.ruled) and now.kind != "preamble" and now.lines:
                self.blocks[-1].sections.append(LabelledLines("other"))
            self.section.lines.append(line)
        self.pending = []


def blocks_in(lines: Iterable[TextLine]) -> tuple[list[Block], list[TextLine]]:
    """Return the blocks, and the lines before the first."""
    splitter, lines = _BlockSplitter(), list(lines)
    for at, line in enumerate(lines, 1):
        splitter.add_line(line, lines[at : at + 20])
    if splitter.blocks:
        splitter.flush()
    return splitter.blocks, splitter.before
