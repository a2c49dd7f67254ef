"""Split CSV, TSV, pasted cells and Markdown tables into rows of text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from events.errors import Refused, TooLarge
from importers.spreadsheet import columns
from importers.text import markdown
from importers.text.scalars import clean_text, one_line

MAX_TEXT = 5_000_000
MAX_ROWS = 5_000  # with something in them
MAX_COLUMNS = 1_000
MAX_CELL = 131_072  # characters
MAX_FILLED = 200_000
_MAX_MARKDOWN = 200_000  # characters, which take far longer to read than a CSV's

GridRow = tuple[int, list[str]]  # counted from 1


def too_long() -> TooLarge:
    return TooLarge(f"A table or other text may be up to {MAX_TEXT // 1_000_000} MB.")


def separator_of(text: str) -> str:
    """Return the separator that gives the best header, or else the one that is in the most lines."""
    lines = list(islice(filter(str.strip, text[:100_000].split("\n")), columns.HEADER_WITHIN))
    scores = {mark: _header_score(lines, mark) for mark in "\t,;|"}
    return max(scores, key=lambda mark: (scores[mark], 0 if scores[mark] else sum(mark in line for line in lines)))


def _header_score(lines: list[str], separator: str) -> int:
    rows = ([one_line(cell).strip('"') for cell in line.split(separator)[:MAX_COLUMNS]] for line in lines)
    return max(map(columns.header_score, rows), default=0)


def from_text(text: str) -> list[GridRow]:
    if declared := re.match(r'"?sep=(.)"?[ ,;\t]*\n', text, re.IGNORECASE):
        separator, text = declared[1], "\n" + text[declared.end() :]
    else:
        separator = separator_of(text)
    if separator in '" ':
        raise Refused("The “sep=” line must name a comma, a semicolon or a tab.")
    if separator == "|":  # perhaps a Markdown table whose rule does not match its header
        text = re.sub(r"(?m)^[-| :]+$", "", text)
    try:
        return _split(text, separator)
    except Refused:
        if separator == "\t":  # spreadsheets copy `"Lucky" Jim` to the clipboard as it stands
            return filled_rows((number, line.split("\t")) for number, line in enumerate(text.split("\n"), 1) if line)
        return _split(re.sub(rf'" +(?={re.escape(separator)}|\n|$)', '"', text), separator)


def _split(text: str, separator: str) -> list[GridRow]:
    def rows() -> Iterator[tuple[int, list[str]]]:
        number = 0
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for number, row in enumerate(reader, 1):
                if any(row):
                    yield number, row
        except csv.Error:
            raise Refused(
                f"Row {number + 1} has a quotation mark that does not close its cell. "
                "Save the file from a spreadsheet, which writes them as it should."
            ) from None

    csv.field_size_limit(MAX_TEXT)  # or it would take a long cell for one that is not closed
    return filled_rows(rows())


def filled_rows(rows: Iterable[tuple[int, Sequence[str]]]) -> list[GridRow]:
    """Return the rows that are not empty, or refuse a sheet that is too large. A cell keeps its line breaks."""
    kept: list[GridRow] = []
    count = 0
    for number, raw in rows:
        if not "".join(raw).strip():
            continue
        count += len(raw) - raw.count("")
        if len(kept) >= MAX_ROWS or any(raw[MAX_COLUMNS:]):
            raise TooLarge(f"A sheet may have up to {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns.")
        if count > MAX_FILLED:
            raise TooLarge(f"A sheet may have up to {MAX_FILLED:,} filled cells.")
        if len(longest := max(raw, key=len)) > MAX_CELL:
            raise TooLarge(
                f"Row {number}, column {columns.letters(raw.index(longest))} has {len(longest):,} characters. "
                f"A cell may have up to {MAX_CELL:,}."
            )
        if any(row := [cell and clean_text(cell) for cell in raw[:MAX_COLUMNS]]):
            kept.append((number, row))
    return kept


def markdown_tables(text: str) -> tuple[dict[str, list[GridRow]], int | None]:
    """Return each table under the name of its first line, and the number of the first line of any other text."""
    if not any(markdown.TABLE_RULE.fullmatch(line[:1000]) for line in text[:100_000].split("\n") if "|" in line):
        return {}, None
    pipes = [line.count("|") for line in text[:_MAX_MARKDOWN].split("\n") if "|" in line]
    if max(len(text), len(pipes) * max(pipes)) > _MAX_MARKDOWN:  # markdown-it pads each row to the header's width
        raise TooLarge(f"Markdown may be up to {_MAX_MARKDOWN:,} characters. Save a larger table as CSV.")
    tables, lines = {}, dict(enumerate(text.split("\n"), 1))
    for numbers in markdown.table_lines(text):
        rows = [(number, lines.pop(number).lstrip("> ")) for number in numbers]
        cells = ((n, markdown.table_cells(row)) for n, row in rows if not markdown.TABLE_RULE.fullmatch(row[:1000]))
        tables[f"line {numbers[0]}"] = filled_rows(cells)
    return tables, next((number for number, line in lines.items() if line.strip()), None)
