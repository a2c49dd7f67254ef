"""From a text's stat blocks to fighters."""

import re
from itertools import islice

from msgspec.structs import replace

from events.errors import Refused, TooLarge
from events.limits import MAX_NOTE
from importers import cells, gear, harm, markup, phrases, secrecy, skill_lists, words
from importers.cells import quoted, tidy
from importers.sketch import Found, Reading, Sketch, listed
from importers.statblocks import labels, obsidian
from importers.statblocks.blocks import Block, Stanza, blocks_in, is_skills, one_liner
from importers.statblocks.lines import TextLine, lines_of, unhyphenated
from importers.statblocks.titles import Title
from importers.stunts import split_name
from rules.skills import folded
from rules.stress import EXTRA_MILD

MAX_TEXT = 200_000  # characters
MAX_LINES = 10_000
_UNFINISHED = re.compile(r"(?:[,;]| (?:of|the|and|or|an?|my|his|their|your))$")
# An aspect may end in one of these, as `Nothing to live for` does. A stunt's text hardly will.
_UNFINISHED_TEXT = re.compile(rf"{_UNFINISHED.pattern}| (?:to|with|for|against|by|from|uses?|using|when|gets?|gains?)$")
_ENDS = (".", "!", "?", ")")
_COMMENT = re.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
_ASIDE = re.compile(r"\[(?:Note:)?([^\[\]]{12,})\]")
_STRESS = re.compile(r"[0-9]+ (?:physical|mental)(?: stress)?(?: box(?:es)?)?")


def is_stat_block(text: str) -> bool:
    starts = [line[:400] for line in islice(filter(str.strip, text[:MAX_TEXT].split("\n")), 500)]
    return any(map(_tells, lines_of(enumerate(starts))))


def _tells(line: TextLine) -> bool:
    if found := labels.labelled(line.text):
        return found[0] in labels.TELLING
    texts = line.text, line.text.partition(": ")[2]
    return any(is_skills(each, sure=True) for each in texts) or one_liner(line.text) is not None


def read(text: str, fallback: str) -> Reading:
    if len(text) > MAX_TEXT:
        raise TooLarge(f"Stat blocks may be up to {MAX_TEXT:,} characters. Bring them in a few at a time.")
    notes = ["Skipped the comments, which a note does not show."] * bool(_COMMENT.search(text))
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text).replace("\xa0", " ")
    if struck := markup.STRUCK.findall(text):
        notes.append(f"Skipped what is struck out: {listed(struck)}.")
    text = secrecy.SPOILER.sub(_line_by_line, text)
    numbered = _within_limits(list(islice(obsidian.numbered(text), MAX_LINES + 1)))
    numbered = _within_limits(unhyphenated(numbered, notes))
    blocks, before = blocks_in(lines_of(numbered))
    found = []
    for block in blocks:
        gone = block.title and block.title.struck
        if not gone and any(each.kind in labels.TELLING and each.lines for each in block.sections):
            found.append(_fighter(block, fallback))
        else:
            before += [*filter(None, [block.title]), *(line for each in block.sections for line in each.lines)]
    if not found:
        raise Refused("This stat block has nothing under Aspects, Skills, Stunts or Stress.")
    return Reading("stat block", tuple(found), (*notes, *_skipped(before)))


def _line_by_line(spoiler: re.Match[str]) -> str:
    return "\n".join(f"||{line.strip()}||" if line.strip() else "" for line in spoiler[1].split("\n"))


def _within_limits(numbered: list[tuple[int, str]]) -> list[tuple[int, str]]:
    if len(numbered) > MAX_LINES or sum(len(line) for _, line in numbered) > 2 * MAX_TEXT:
        raise TooLarge(f"Stat blocks may have up to {MAX_LINES:,} lines. Bring them in a few at a time.")
    if number := next((number for number, line in numbered if len(line) > MAX_NOTE), None):
        raise TooLarge(f"Line {number} is longer than {MAX_NOTE:,} characters.")
    return numbered


def _skipped(lines: list[TextLine]) -> list[str]:
    notes = [
        f"Skipped line {line.number}, {'which is for the GM alone' if line.private else 'having no place on a sheet'}: "
        f"{quoted(line.text)}."
        for line in lines[:8]
    ]
    return notes + [f"Skipped {len(lines) - 8} more lines, up to line {lines[-1].number}." for _ in lines[8:9]]


def _fighter(block: Block, fallback: str) -> Found:
    sketch, left = Sketch(""), []
    title = Title(sketch)
    if block.title:
        sketch.hidden = block.title.veiled
        title.read(block.title.text)
    # A stunt's text names skills, so those come first.
    for section in sorted(block.sections, key=lambda each: each.kind != "skills"):
        labelled = section.lines[0].number if section.inline and section.lines else None
        section.lines = [
            replace(line, private=line.private or section.private) for line in section.lines if not line.struck
        ]
        unused = []
        if section.kind not in ("aspects", "aspect"):
            unused = [line for line in section.lines if line.private]
            section.lines = [line for line in section.lines if not line.private]
        for line in unused + _read_section(section, sketch, title):
            left.append(replace(line, text=f"{section.label}: {line.text}") if line.number == labelled else line)
    if set(sketch.drawn) == {"physical"} and not (title.nameless or title.size or "physical" in _labels_said(block)):
        sketch.notes.append("Read the one stress track as the physical one.")
    title.settle()
    sketch.notes += _skipped(sorted(left, key=lambda line: line.number))
    return sketch.found(fallback, "opposition")


def _labels_said(block: Block) -> str:
    return " ".join(f"{each.label} {_joined(each.lines)}" for each in block.sections).lower()


def _joined(lines: list[TextLine]) -> str:
    return "\n".join(line.text for line in lines)


def _read_section(section: Stanza, sketch: Sketch, title: Title) -> list[TextLine]:
    """Returns the lines that it has no use for."""
    kind, lines, text = section.kind, section.lines, _joined(section.lines)
    match kind:
        case "preamble" | "frame":
            return _preamble(lines, sketch, title)
        case "aspects" | "aspect":
            return _aspects(section, sketch)
        case "skills":
            title.nameless |= bool(re.search(r"^skilled\b", text, re.IGNORECASE | re.MULTILINE))
            _skills(text, sketch)
        case "stunts":
            _stunts(lines, sketch)
        case "stress":
            return _stress(section, sketch)
        case "consequences" | "harm":
            harm.read_consequences(sketch, text)
        case "slot":
            own = [line for line in lines[:1] if section.inline or not line.spaced]
            harm.read_consequences(sketch, f"{section.label}: {_joined(own)}")
            return lines[len(own) :]
        case "weapon" | "armor" | "shield" | "gear":
            own = lines[:1] if section.inline else lines
            gear.read_gear(sketch, _joined(own), "" if kind == "gear" else kind)
            return lines[len(own) :]
        case "fate_points" if both := re.fullmatch(r"([0-9]{1,3}) ?(?:/|of) ?([0-9]{1,2})", text):
            sketch.fate_points, sketch.refresh = int(both[1]), int(both[2])
        case "refresh" | "fate_points" | "boosts":
            setattr(sketch, kind, sketch.count(section.label.lower(), _joined(lines[:1])))
            return lines[1:]
        case "side" | "role" | "mob":
            return lines[bool(lines and title.take(lines[0].text)) :]
        case "secret" if words.key(f"{section.label} {text}") in ("hidden yes", "hidden true"):
            sketch.hidden = True
        case "remarks":
            sketch.remarks.append(text)
        case _:
            return lines
    return []


def _is_prose(line: TextLine) -> bool:
    return not line.bullet and line.text.endswith((".", "…")) and len(line.text.split()) > 12


def _rejoined(lines: list[TextLine]) -> list[TextLine]:
    """A secret that wraps has to keep its mark."""
    whole: list[TextLine] = []
    for line in lines:
        if whole and _wraps(whole[-1], line) and secrecy.is_marked(text := f"{whole[-1].text} {line.text}"):
            whole[-1] = replace(whole[-1], text=text)
        else:
            whole.append(line)
    return whole


def _wraps(above: TextLine, line: TextLine) -> bool:
    """Whether a line is the rest of the aspect above."""
    if line.bullet or line.spaced or line.private != above.private:
        return False
    text = above.text
    if _UNFINISHED.search(text) or line.text[0] == "(" or text.count("(") > text.count(")"):
        return True
    if secrecy.from_label(text)[1] and not secrecy.from_label(line.text)[1]:
        cut_short = not text.endswith(_ENDS) and (len(text) > 35 or _UNFINISHED_TEXT.search(text))
        if cut_short or line.text.endswith("."):
            return True
    if line.text[0].islower():  # unless the whole list is in lower case
        return len(text) > 35 or not text[0].islower() or secrecy.is_marked(text)
    return above.bullet and len(text) > 35 and not text.endswith(_ENDS)


def _preamble(lines: list[TextLine], sketch: Sketch, title: Title) -> list[TextLine]:
    """Fate Accelerated prints a mook's aspects straight under the name."""
    left = []
    for line in _rejoined(lines):
        if folded(line.text) in folded(sketch.name) or title.take(line.text):
            continue
        if line.level or (": " in line.text and not secrecy.is_marked(line.text) and not _is_prose(line)):
            left.append(line)
        elif _is_prose(line) or line.text.endswith("."):
            sketch.remarks.append(line.text)
        else:
            sketch.notes.append(f"Read line {line.number}, {quoted(line.text)}, as aspects.")
            left += _aspects(Stanza("aspects", "", [line]), sketch)
    return left


def _aspects(section: Stanza, sketch: Sketch) -> list[TextLine]:
    lines: list[TextLine] = []
    left = []
    for line in section.lines:
        above = lines[-1].text if lines and not (line.bullet or line.spaced) else ""
        if above and (_wraps(lines[-1], line) or (section.inline and ";" in line.text)):
            if line.text[0].isupper() and not _UNFINISHED.search(above):
                sketch.notes.append(f"Read line {line.number}, {quoted(line.text)}, as the rest of the line above.")
            lines[-1] = replace(lines[-1], text=f"{above} {line.text}")
        elif lines and (_is_prose(line) or (section.inline and line.spaced and not line.bullet)):
            left.append(line)
        else:
            if len(above) > 35 and not above.endswith(_ENDS) and (section.inline or len(line.text.split()) < 3):
                sketch.notes.append(f"Read line {line.number}, {quoted(line.text)}, as an aspect of its own.")
            lines.append(line)
    for at, line in enumerate(lines):
        inline = section.inline and at == 0
        listing = section.kind == "aspects" and (inline or not line.bullet) and words.key(section.label) != "aspect"
        texts = phrases.items(line.text) if listing else [line.text]
        if listing and len(texts) == 1 and (inline or len(lines) == 1):
            texts = phrases.by_commas(texts[0], sketch.notes, "aspects")
        bare = (re.sub(r" \((?:high concept|trouble)\)$", "", tidy(text), flags=re.IGNORECASE) for text in texts)
        sketch.aspect_list(bare, "hidden" if line.private else section.label)
    return left


def _skills(text: str, sketch: Sketch) -> None:
    """Fate Core notes a foe's boxes beside their Physique."""
    skill_lists.read_skills(sketch, _ASIDE.sub(lambda aside: aside[0] * secrecy.is_marked(aside[0]), text))
    earned = max(sketch.skills.get("Physique", 0), sketch.skills.get("Will", 0)) >= EXTRA_MILD
    for aside in _ASIDE.findall(text):
        for said in _STRESS.findall(aside):
            harm.read_stress(sketch, said)
        rest = tidy(_STRESS.sub("", aside)).strip(" ,.")
        if rest and not (earned and rest.startswith("1 extra mild")):
            sketch.skipped.append(rest)


def _stress(section: Stanza, sketch: Sketch) -> list[TextLine]:
    """Its boxes may be a checklist, and a track of another name has a line of its own."""
    lines = section.lines[:1] if section.inline and not section.lines[0].text.endswith(",") else section.lines
    own = []
    for line in lines:
        label, colon, rest = line.text.partition(": ")
        if colon:
            harm.read_stress(sketch, rest, label)
        else:
            own.append(line)
    harm.read_stress(sketch, _joined(own), section.label)
    return section.lines[len(lines) :]


def _breaks_off(text: str, name: str) -> bool:
    """Whether a stunt's text stops in mid-sentence, though the next line seems to begin with this name."""
    open_ended = bool(text) and not text.endswith(_ENDS) and words.is_skill(name)
    return open_ended or bool(_UNFINISHED_TEXT.search(text.rstrip(",;")))


def _begins(part: str, last_name: str, last_text: str) -> bool:
    """Whether a line with no name is a stunt of its own, as in Fate Accelerated."""
    return part.startswith("Because ") or (
        not last_name and last_text.endswith(".") and bool(re.match(r"Once per |\+[1-9] ", part))
    )


def _stunts(lines: list[TextLine], sketch: Sketch) -> None:
    """Text that was copied from a page is wrapped, so a line may be more of the stunt above."""
    stunts: list[tuple[str, str]] = []
    for line in lines:
        if not line.bullet and (found := one_liner(line.text)):
            sketch.notes.append(f"Read {quoted(found[0])} as a stunt. If it is a fighter, paste it by itself.")
        in_aside = bool(stunts) and stunts[-1][1].count("(") > stunts[-1][1].count(")")
        if line.bullet or line.level or line.bold or in_aside:
            parts = [line.text]
        else:
            parts = phrases.stunt_list(line.text, sketch.notes, alone=len(lines) == 1)
        for at, part in enumerate(parts):
            name, text = (part.rstrip(".:"), "") if line.level or line.bold else split_name(part)
            last_name, last_text = stunts[-1] if stunts else ("", "")
            unfinished = bool(last_text) and not last_text.endswith(_ENDS) and not (name and text)
            # A short line was not wrapped, and `Dead eye +1` is never the end of a sentence.
            unfinished &= len(last_name + last_text) > 30 and not (name and name[-1].isdigit())
            unfinished |= in_aside or _breaks_off(last_text, name)
            goes_on = part[0].islower() or part[0] == "(" or not (name or _begins(part, last_name, last_text))
            wrapped = not (line.bullet or line.spaced) and ((unfinished and not part.startswith("Because ")) or goes_on)
            if stunts and not (at or line.level or line.bold) and (wrapped or not (name or last_text)):
                stunts[-1] = last_name, f"{last_text} {part}".strip()
            elif not cells.is_blank(part.rstrip(".")):
                stunts.append((name, text))
    for name, text in stunts:
        sketch.stunt(name, text)
