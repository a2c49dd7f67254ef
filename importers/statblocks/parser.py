"""Parse a fighter from each stat block in a text."""

import re
from itertools import islice

from msgspec.structs import replace

from events.errors import Refused, TooLarge
from events.limits import MAX_NOTE
from importers.character_builder import CharacterBuilder, ParsedCharacter, ParsedFile, quoted_list
from importers.fields import gear, harm, lists, skill_lists
from importers.fields.titles import TitleParser
from importers.statblocks import labels, obsidian
from importers.statblocks.blocks import Block, LabelledLines, blocks_in, is_skills, one_line_fighter
from importers.statblocks.lines import TextLine, lines_of, unhyphenated
from importers.text import markdown, scalars, secret_marks, vocabulary
from importers.text.scalars import one_line, quoted
from importers.text.stunt_wording import split_name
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
    return any(map(_shows_a_stat_block, lines_of(enumerate(starts))))


def _shows_a_stat_block(line: TextLine) -> bool:
    if found := labels.parse_label(line.text):
        return found[0] in labels.CORE_KINDS
    texts = line.text, line.text.partition(": ")[2]
    return any(is_skills(each, sure=True) for each in texts) or one_line_fighter(line.text) is not None


def read(text: str, fallback: str) -> ParsedFile:
    if len(text) > MAX_TEXT:
        raise TooLarge(f"Stat blocks may be up to {MAX_TEXT:,} characters. Bring them in a few at a time.")
    notes = ["Skipped the comments, which a note does not show."] if _COMMENT.search(text) else []
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text).replace("\xa0", " ")
    if struck := markdown.STRUCK.findall(text):
        notes.append(f"Skipped what is struck out: {quoted_list(struck)}.")
    text = secret_marks.SPOILER.sub(_spoiler_on_each_line, text)
    numbered = _within_limits(list(islice(obsidian.numbered_lines(text), MAX_LINES + 1)))
    numbered = _within_limits(unhyphenated(numbered, notes))
    blocks, before = blocks_in(lines_of(numbered))
    found = []
    for block in blocks:
        gone = block.title and block.title.struck
        if not gone and any(each.kind in labels.CORE_KINDS and each.lines for each in block.sections):
            found.append(_fighter(block, fallback))
        else:
            before += [*filter(None, [block.title]), *(line for each in block.sections for line in each.lines)]
    if not found:
        raise Refused("This stat block has nothing under Aspects, Skills, Stunts or Stress.")
    return ParsedFile("stat block", tuple(found), (*notes, *_skipped_notes(before)))


def _spoiler_on_each_line(spoiler: re.Match[str]) -> str:
    return "\n".join(f"||{line.strip()}||" if line.strip() else "" for line in spoiler[1].split("\n"))


def _within_limits(numbered: list[tuple[int, str]]) -> list[tuple[int, str]]:
    if len(numbered) > MAX_LINES or sum(len(line) for _, line in numbered) > 2 * MAX_TEXT:
        raise TooLarge(f"Stat blocks may have up to {MAX_LINES:,} lines. Bring them in a few at a time.")
    if number := next((number for number, line in numbered if len(line) > MAX_NOTE), None):
        raise TooLarge(f"Line {number} is longer than {MAX_NOTE:,} characters.")
    return numbered


def _skipped_notes(lines: list[TextLine]) -> list[str]:
    notes = [
        f"Skipped line {line.number}, {'which is for the GM alone' if line.private else 'having no place on a sheet'}: "
        f"{quoted(line.text)}."
        for line in lines[:8]
    ]
    if len(lines) > 8:
        notes.append(f"Skipped {len(lines) - 8} more lines, up to line {lines[-1].number}.")
    return notes


def _fighter(block: Block, fallback: str) -> ParsedCharacter:
    builder, left = CharacterBuilder(""), []
    title = TitleParser(builder)
    if block.title:
        builder.hidden = block.title.hides_fighter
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
        for line in unused + _read_section(section, builder, title):
            left.append(replace(line, text=f"{section.label}: {line.text}") if line.number == labelled else line)
    if set(builder.drawn) == {"physical"} and not (title.nameless or title.size or "physical" in _all_text(block)):
        builder.notes.append("Read the one stress track as the physical one.")
    title.apply_mob()
    builder.notes += _skipped_notes(sorted(left, key=lambda line: line.number))
    return builder.build(fallback, "opposition")


def _all_text(block: Block) -> str:
    return " ".join(f"{each.label} {_joined(each.lines)}" for each in block.sections).lower()


def _joined(lines: list[TextLine]) -> str:
    return "\n".join(line.text for line in lines)


def _read_section(section: LabelledLines, builder: CharacterBuilder, title: TitleParser) -> list[TextLine]:
    """Add a section to the character, and return the lines that were not used."""
    kind, lines, text = section.kind, section.lines, _joined(section.lines)
    match kind:
        case "preamble" | "frame":
            return _preamble(lines, builder, title)
        case "aspects" | "aspect":
            return _aspects(section, builder)
        case "skills":
            title.nameless |= bool(re.search(r"^skilled\b", text, re.IGNORECASE | re.MULTILINE))
            _skills(text, builder)
        case "stunts":
            _stunts(lines, builder)
        case "stress":
            return _stress(section, builder)
        case "consequences" | "harm":
            harm.read_consequences(builder, text)
        case "slot":
            own = [line for line in lines[:1] if section.inline or not line.spaced]
            harm.read_consequences(builder, f"{section.label}: {_joined(own)}")
            return lines[len(own) :]
        case "weapon" | "armor" | "shield" | "gear":
            own = lines[:1] if section.inline else lines
            gear.read_gear(builder, _joined(own), "" if kind == "gear" else kind)
            return lines[len(own) :]
        case "fate_points" if both := re.fullmatch(r"([0-9]{1,3}) ?(?:/|of) ?([0-9]{1,2})", text):
            builder.fate_points, builder.refresh = int(both[1]), int(both[2])
        case "refresh" | "fate_points" | "boosts":
            setattr(builder, kind, builder.parse_count(section.label.lower(), _joined(lines[:1])))
            return lines[1:]
        case "side" | "role" | "mob":
            return lines[1:] if lines and title.describe(lines[0].text) else lines
        case "secret" if vocabulary.key(f"{section.label} {text}") in ("hidden yes", "hidden true"):
            builder.hidden = True
        case "remarks":
            builder.remarks.append(text)
        case _:
            return lines
    return []


def _is_prose(line: TextLine) -> bool:
    return not line.bullet and line.text.endswith((".", "…")) and len(line.text.split()) > 12


def _join_wrapped_secrets(lines: list[TextLine]) -> list[TextLine]:
    """Join the lines of a secret that wraps, so that all of it keeps its mark."""
    whole: list[TextLine] = []
    for line in lines:
        if whole and _wraps(whole[-1], line) and secret_marks.is_marked(text := f"{whole[-1].text} {line.text}"):
            whole[-1] = replace(whole[-1], text=text)
        else:
            whole.append(line)
    return whole


def _wraps(above: TextLine, line: TextLine) -> bool:
    """Return whether a line continues the aspect above."""
    if line.bullet or line.spaced or line.private != above.private:
        return False
    text = above.text
    if _UNFINISHED.search(text) or line.text[0] == "(" or text.count("(") > text.count(")"):
        return True
    if secret_marks.split_at_secret_label(text)[1] and not secret_marks.split_at_secret_label(line.text)[1]:
        cut_short = not text.endswith(_ENDS) and (len(text) > 35 or _UNFINISHED_TEXT.search(text))
        if cut_short or line.text.endswith("."):
            return True
    if line.text[0].islower():  # unless the whole list is in lower case
        return len(text) > 35 or not text[0].islower() or secret_marks.is_marked(text)
    return above.bullet and len(text) > 35 and not text.endswith(_ENDS)


def _preamble(lines: list[TextLine], builder: CharacterBuilder, title: TitleParser) -> list[TextLine]:
    """Read the lines before the first label, where Fate Accelerated prints a mook's aspects. Return the unused."""
    left = []
    for line in _join_wrapped_secrets(lines):
        if folded(line.text) in folded(builder.name) or title.describe(line.text):
            continue
        if line.level or (": " in line.text and not secret_marks.is_marked(line.text) and not _is_prose(line)):
            left.append(line)
        elif _is_prose(line) or line.text.endswith("."):
            builder.remarks.append(line.text)
        else:
            builder.notes.append(f"Read line {line.number}, {quoted(line.text)}, as aspects.")
            left += _aspects(LabelledLines("aspects", "", [line]), builder)
    return left


def _aspects(section: LabelledLines, builder: CharacterBuilder) -> list[TextLine]:
    lines: list[TextLine] = []
    left = []
    for line in section.lines:
        above = lines[-1].text if lines and not (line.bullet or line.spaced) else ""
        if above and (_wraps(lines[-1], line) or (section.inline and ";" in line.text)):
            if line.text[0].isupper() and not _UNFINISHED.search(above):
                builder.notes.append(f"Read line {line.number}, {quoted(line.text)}, as the rest of the line above.")
            lines[-1] = replace(lines[-1], text=f"{above} {line.text}")
        elif lines and (_is_prose(line) or (section.inline and line.spaced and not line.bullet)):
            left.append(line)
        else:
            if len(above) > 35 and not above.endswith(_ENDS) and (section.inline or len(line.text.split()) < 3):
                builder.notes.append(f"Read line {line.number}, {quoted(line.text)}, as an aspect of its own.")
            lines.append(line)
    for at, line in enumerate(lines):
        inline = section.inline and at == 0
        listing = (
            section.kind == "aspects" and (inline or not line.bullet) and vocabulary.key(section.label) != "aspect"
        )
        texts = lists.split_list(line.text) if listing else [line.text]
        if listing and len(texts) == 1 and (inline or len(lines) == 1):
            texts = lists.split_at_commas(texts[0], builder.notes, "aspects")
        bare = (re.sub(r" \((?:high concept|trouble)\)$", "", one_line(text), flags=re.IGNORECASE) for text in texts)
        builder.add_aspect_list(bare, "hidden" if line.private else section.label)
    return left


def _skills(text: str, builder: CharacterBuilder) -> None:
    """Add skills, and the stress boxes that Fate Core notes beside a foe's Physique."""
    skill_lists.read_skills(
        builder, _ASIDE.sub(lambda aside: aside[0] if secret_marks.is_marked(aside[0]) else "", text)
    )
    earned = max(builder.skills.get("Physique", 0), builder.skills.get("Will", 0)) >= EXTRA_MILD
    for aside in _ASIDE.findall(text):
        for said in _STRESS.findall(aside):
            harm.read_stress(builder, said)
        rest = one_line(_STRESS.sub("", aside)).strip(" ,.")
        if rest and not (earned and rest.startswith("1 extra mild")):
            builder.skipped.append(rest)


def _stress(section: LabelledLines, builder: CharacterBuilder) -> list[TextLine]:
    """Add stress, and return the unused lines.

    The boxes may be a checklist, and a track of another name has a line of its own.
    """
    lines = section.lines[:1] if section.inline and not section.lines[0].text.endswith(",") else section.lines
    own = []
    for line in lines:
        label, colon, rest = line.text.partition(": ")
        if colon:
            harm.read_stress(builder, rest, label)
        else:
            own.append(line)
    harm.read_stress(builder, _joined(own), section.label)
    return section.lines[len(lines) :]


def _stops_mid_sentence(text: str, name: str) -> bool:
    """Return whether a stunt's text stops in mid-sentence, though the next line seems to begin with this name."""
    open_ended = bool(text) and not text.endswith(_ENDS) and vocabulary.is_skill(name)
    return open_ended or bool(_UNFINISHED_TEXT.search(text.rstrip(",;")))


def _begins_a_stunt(part: str, last_name: str, last_text: str) -> bool:
    """Return whether a line with no name is a stunt of its own, as in Fate Accelerated."""
    return part.startswith("Because ") or (
        not last_name and last_text.endswith(".") and bool(re.match(r"Once per |\+[1-9] ", part))
    )


def _stunts(lines: list[TextLine], builder: CharacterBuilder) -> None:
    """Add stunts. Text that was copied from a page is wrapped, so a line may continue the stunt above."""
    stunts: list[tuple[str, str]] = []
    for line in lines:
        if not line.bullet and (found := one_line_fighter(line.text)):
            builder.notes.append(f"Read {quoted(found[0])} as a stunt. If it is a fighter, paste it by itself.")
        in_aside = bool(stunts) and stunts[-1][1].count("(") > stunts[-1][1].count(")")
        if line.bullet or line.level or line.bold or in_aside:
            parts = [line.text]
        else:
            parts = lists.split_stunts(line.text, builder.notes, alone=len(lines) == 1)
        for at, part in enumerate(parts):
            name, text = (part.rstrip(".:"), "") if line.level or line.bold else split_name(part)
            last_name, last_text = stunts[-1] if stunts else ("", "")
            unfinished = bool(last_text) and not last_text.endswith(_ENDS) and not (name and text)
            # A short line was not wrapped, and `Dead eye +1` is never the end of a sentence.
            unfinished &= len(last_name + last_text) > 30 and not (name and name[-1].isdigit())
            unfinished |= in_aside or _stops_mid_sentence(last_text, name)
            goes_on = part[0].islower() or part[0] == "(" or not (name or _begins_a_stunt(part, last_name, last_text))
            wrapped = not (line.bullet or line.spaced) and ((unfinished and not part.startswith("Because ")) or goes_on)
            if stunts and not (at or line.level or line.bold) and (wrapped or not (name or last_text)):
                stunts[-1] = last_name, f"{last_text} {part}".strip()
            elif not scalars.is_blank(part.rstrip(".")):
                stunts.append((name, text))
    for name, text in stunts:
        builder.add_stunt(name, text)
