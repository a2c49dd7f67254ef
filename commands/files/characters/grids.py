"""CSV, TSV, pasted cells and xlsx workbooks, as rows of text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice

from commands.files.characters import columns
from commands.files.characters.cells import quoted, tidy
from events.errors import FatelogError, Refused, TooLarge

MAX_UNPACKED = 50_000_000
MAX_TEXT = 5_000_000
MAX_ROWS = 5_000  # with something in them
MAX_COLUMNS = 1_000
_MAX_CELLS = 3_000_000  # empty ones too: formatting alone can make a sheet vast

GridRow = tuple[int, list[str]]  # counted from 1


def from_text(text: str) -> list[GridRow]:
    """The separator is whichever one shows the best header."""
    if len(text) > MAX_TEXT:
        raise TooLarge(f"A table saved as text may be up to {MAX_TEXT // 1_000_000} MB.")
    if declared := re.match(r'"?sep=(.)"?[ ,;\t]*\n', text, re.IGNORECASE):
        separator, text = declared[1], "\n" + text[declared.end() :]
    else:
        separator = max("\t,;|", key=lambda separator: _header_score(text, separator))
    if separator in '" ':
        raise Refused("The “sep=” line must name a comma, a semicolon or a tab.")
    try:
        return _split(text, separator)
    except Refused:
        if separator == "\t":  # spreadsheets copy `"Lucky" Jim` to the clipboard as it stands
            return _filled(line.split("\t") for line in text.split("\n"))
        return _split(re.sub(rf'" +(?={re.escape(separator)}|\n|$)', '"', text), separator)


def _header_score(text: str, separator: str) -> int:
    lines = islice(filter(str.strip, text[:100_000].split("\n")), columns.HEADER_WITHIN)
    rows = ([tidy(cell).strip('"') for cell in line.split(separator)[:MAX_COLUMNS]] for line in lines)
    return max(map(columns.score, rows), default=0)


def _split(text: str, separator: str) -> list[GridRow]:
    def rows() -> Iterator[list[str]]:
        read = 0
        try:
            for row in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True):
                read += 1
                yield row
        except csv.Error:
            raise Refused(
                f"Row {read + 1} has a quotation mark that does not close its cell. "
                "Save the file from a spreadsheet, which writes them as it should."
            ) from None

    return _filled(rows())


def _filled(rows: Iterable[Iterable[str]]) -> list[GridRow]:
    kept: list[GridRow] = []
    seen = 0
    for number, raw in enumerate(rows, 1):
        row = [cell and tidy(cell) for cell in raw]
        seen += len(row) or 1
        if any(row):
            kept.append((number, row[:MAX_COLUMNS]))
        if len(kept) > MAX_ROWS or seen > _MAX_CELLS or any(row[MAX_COLUMNS:]):
            raise TooLarge(f"A sheet may have up to {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns.")
    return kept


def from_workbook(data: bytes) -> tuple[dict[str, list[GridRow]], list[str]]:
    """Each visible sheet by its name, and notes."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # `zipfile` never gives more of a member than the size that it states.
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise TooLarge(f"This workbook unpacks to more than {MAX_UNPACKED // 1_000_000} MB.")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            return _sheets(data)
    except FatelogError:
        raise
    except Exception:  # openpyxl passes on whatever a damaged archive or its XML raises
        raise Refused("This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV.") from None


def _sheets(data: bytes) -> tuple[dict[str, list[GridRow]], list[str]]:
    from openpyxl import load_workbook  # slow to import, and few runs need it

    sheets, notes, room = {}, [], MAX_UNPACKED

    def counted(row: list[str]) -> list[str]:
        """Any number of cells may refer to one long text, which the file holds only once."""
        nonlocal room
        room -= sum(map(len, row))
        if room < 0:
            raise TooLarge(f"This workbook’s cells hold more than {MAX_UNPACKED // 1_000_000} MB of text.")
        return row

    with (
        closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as results,
        closing(load_workbook(io.BytesIO(data), read_only=True)) as formulas,
    ):
        for sheet, source in zip(results.worksheets, formulas.worksheets, strict=True):
            if sheet.sheet_state != "visible":
                notes.append(f"Skipped the hidden sheet {quoted(tidy(sheet.title))}.")
                continue
            for either in (sheet, source):
                either.reset_dimensions()  # some programs misstate them
            sheets[tidy(sheet.title)] = _filled(
                counted([_shown(cell.value, cell.data_type, formula) for cell, formula in zip(row, typed, strict=True)])
                for row, typed in zip(sheet.iter_rows(), source.iter_rows(values_only=True), strict=True)
            )
    return sheets, notes


def _shown(value: object, kind: str, formula: object) -> str:
    """A formula that was never worked out shows as itself, so that it is not taken for an empty cell."""
    if value is None:
        return "" if formula is None or kind == "str" else str(formula)
    return f"{value:.12g}" if isinstance(value, float) else str(value)
