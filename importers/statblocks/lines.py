"""A text's lines, without their markup but with what it said of them."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from importers import cells, markup, secrecy, words
from importers.phrases import BULLET
from importers.sketch import listed
from importers.statblocks import labels

_RULE = re.compile(r"([-*_=])(?: ?\1){2,}|(?:```|~~~).*|<hr\b.*")
_BOLD = re.compile(r"(\*\*|__)([^*_]+)\1(.*)")
_CALLOUT = re.compile(r"\[!(\w+)[^\]]*\][-+]? ?")
_TABLE_HEADS = {"skill", "approach", "rating", "rank", "level", "value", "bonus", "name", "effect", "description", ""}


class TextLine(Struct):
    number: int
    text: str
    level: int = 0  # of a heading
    bullet: bool = False
    bold: bool = False  # all of it
    spaced: bool = False  # after a blank line
    ruled: bool = False  # after a rule, or the edge of a fence
    private: bool = False  # in a callout, or under a heading, that is for the GM
    veiled: bool = False  # anywhere below such a heading, so that whoever it names is hidden
    struck: bool = False  # all of it


def lines_of(numbered: Iterable[tuple[int, str]]) -> Iterator[TextLine]:
    spaced = ruled = private = False
    secret = veil = 0  # the level of a heading such as `GM only`
    rows = _turned(list(numbered))
    for (number, raw), (_, below) in zip(rows, [*rows[1:], (0, "")], strict=False):
        private &= raw.lstrip().startswith(">")
        text = cells.prose(raw).replace("\xa0", " ").lstrip("> \t")
        level = 1 if re.fullmatch("={3,}", below.strip()) else 0
        if callout := _CALLOUT.match(text):
            text, level = text[callout.end() :], 6
            private = words.is_secret(callout[1]) or labels.kind_of(text) == "secret"
        if markup.TABLE_RULE.fullmatch(text):
            continue
        if not text or _RULE.fullmatch(text):
            spaced, ruled = True, ruled or bool(text and text[0] != "=")
            continue
        if heading := re.match(r"(#{1,6})\s+", text):
            text, level = text[heading.end() :].rstrip("# "), len(heading[1])
            kind = labels.kind_of(markup.plain(text).rstrip(":"))
            # It lasts through the labels below it, and ends at the next name.
            secret = level if kind == "secret" and level > 1 else secret * bool(kind and level > secret)
            veil = veil * (level > veil) or secret
        bullet = None if level else BULLET.match(text)
        text = text[bullet.end() :] if bullet else text
        struck = bool(markup.STRUCK.fullmatch(text.strip("*_")))
        text = text if struck else markup.STRUCK.sub("", text).strip()
        spoiler = secrecy.SPOILER.fullmatch(text)
        if withheld := bool(spoiler and labels.labelled(markup.plain(spoiler[1]))):
            text = text[2:-2]
        is_row = text.startswith("|") and not secrecy.SPOILER.match(text)
        texts = _row(text, below) if is_row else [_with_colon(text)]
        bold = (whole := _BOLD.fullmatch(text)) is not None and (not whole[3] or whole[3].lstrip().startswith("("))
        shown = [part for each in texts for line in markup.plain(each).split("\n") for part in labels.apart(line)]
        for at, part in enumerate(filter(None, shown)):
            first, own = at == 0, private or withheld or bool(secret)
            yield TextLine(
                number, part, level * first, first and bool(bullet), bold, spaced, ruled, own, veil > 0, struck
            )
            spaced = ruled = False
            # `Secret:` holds to the end of its line, where `Secret aspects:` is one label among others.
            label = secrecy.from_label(part)[1].partition(":")[0]
            withheld |= bool(label) and "aspect" not in words.topics(label)


def unhyphenated(numbered: Iterable[tuple[int, str]], notes: list[str]) -> list[tuple[int, str]]:
    """A page breaks words at the end of a line. Nothing tells `Toll-taker` from `Phy-sique`, so each is noted."""
    rows: list[tuple[int, str]] = []
    joined = []
    for number, text in numbered:
        head = re.search(r"([^\W\d_]{2,})([-\u2010\xad])\s*$", rows[-1][1][-40:]) if rows else None
        tail = re.match(r"\s*([^\W\d_]+)", text)
        if not (head and tail) or (":" in text and labels.labelled(text.strip())):
            rows.append((number, text))
            continue
        compound = head[1].lower() in ("self", "well", "half") or (tail[1].istitle() and head[2] != "\xad")
        joined.append(head[1] + "-" * compound + tail[1])
        rows[-1] = rows[-1][0], rows[-1][1].rstrip()[:-1] + "-" * compound + text.lstrip()
    notes += [f"Joined words that were broken across lines: {listed(joined)}."] * bool(joined)
    return rows


def _turned(rows: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A table may have the skills across its top and their ratings beneath, or the other way round."""
    for at in range(len(rows) - 2):
        (_, head), (rule, drawn), (number, values) = rows[at : at + 3]
        if head.startswith("|") and markup.TABLE_RULE.fullmatch(drawn):
            both = [[markup.plain(cell) for cell in markup.table_cells(line)] for line in (head, values)]
            if len(both[0]) > 1 and any(all(cells.as_rating(cell) is not None for cell in row) for row in both):
                pairs = (f"{top}: {beneath}" for top, beneath in zip(*both, strict=False))
                rows[at : at + 3] = (rule, ""), (rule, "Skills:"), (number, "; ".join(pairs))
    return rows


def _with_colon(text: str) -> str:
    """Bold type alone may part a name from its text."""
    bold = _BOLD.fullmatch(text)
    if bold and bold[2].strip()[-1:] not in ".:!?" and re.match(r"\s+[\w+\[☐□]", bold[3]):
        return f"{bold[2]}:{bold[3]}"
    return text


def _row(text: str, below: str) -> list[str]:
    """A table's row says of its first cell what the others hold."""
    first, *rest = [markup.plain(cell) for cell in markup.table_cells(text)]
    if markup.TABLE_RULE.fullmatch(below.strip().lstrip("> ")) and all(
        words.key(cell).removesuffix("s") in _TABLE_HEADS for cell in (first, *rest)
    ):
        return []
    return [f"{first.rstrip(':')}: {', '.join(filter(None, rest))}" if first and any(rest) else first or " ".join(rest)]
