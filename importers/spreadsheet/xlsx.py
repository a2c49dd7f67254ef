"""Read the sheets of an xlsx workbook as rows of text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import islice
from operator import itemgetter
from typing import Any

from events.errors import FatelogError, Refused, TooLarge
from importers.spreadsheet.grids import GridRow, filled_rows
from importers.text.scalars import one_line, quoted

MAX_UNPACKED = 50_000_000
MAX_TAGS = 1_000_000  # of XML: a filled cell has four, and one that is only formatted has one
MAX_SHEETS = 200
# Empty ones too: formatting one far cell makes a sheet vast.
_MAX_ROWS, _MAX_CELLS = 8 << 20, 3_000_000
_FORMULA = re.compile(rb"[<:]f[ >/]")


def from_workbook(data: bytes) -> tuple[dict[str, list[GridRow]], list[str]]:
    """Return each visible sheet by its name, and notes on the hidden ones."""
    try:
        has_formulas = _check_archive(data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            return _WorkbookReader().sheets(data, has_formulas)
    except FatelogError:
        raise
    except Exception:  # openpyxl passes on whatever a damaged archive or its XML raises
        raise Refused("This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV.") from None


def _check_archive(data: bytes) -> bool:
    """Check the archive's size before any XML is parsed, and return whether it may have a formula."""
    tags, has_formulas = 0, False
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # `zipfile` never gives more of a member than the size that it states.
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise TooLarge(f"This workbook unpacks to more than {MAX_UNPACKED // 1_000_000} MB.")
        for member in archive.infolist():
            if (content := archive.read(member)).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<"):
                tags += content.count(b"<")
                has_formulas = has_formulas or _FORMULA.search(content) is not None
    if tags > MAX_TAGS:
        raise TooLarge("This workbook has too many filled or formatted cells. Copy the roster into one of its own.")
    return has_formulas


class _WorkbookReader:
    """Reads a workbook's sheets, with limits that hold for all of them together."""

    def __init__(self) -> None:
        self.rows = self.cells = self.text = 0

    def sheets(self, data: bytes, has_formulas: bool) -> tuple[dict[str, list[GridRow]], list[str]]:
        from openpyxl import load_workbook  # slow to import, and few runs need it

        sheets, notes = {}, []
        with ExitStack() as stack:
            books = [
                stack.enter_context(closing(load_workbook(io.BytesIO(data), read_only=True, data_only=results)))
                for results in ((True, False) if has_formulas else (True,))
            ]
            if len(books[0].worksheets) > MAX_SHEETS:
                raise TooLarge(f"A workbook may have up to {MAX_SHEETS} sheets.")
            for sheet, source in zip(books[0].worksheets, books[-1].worksheets, strict=True):
                if sheet.sheet_state == "visible":
                    sheets[one_line(sheet.title)] = filled_rows(self._texts(sheet, source))
                else:
                    notes.append(f"Skipped the hidden sheet {quoted(one_line(sheet.title))}.")
        return sheets, notes

    def _rows(self, sheet: Any, values_only: bool) -> Iterator[tuple[int, Any]]:
        """Yield the numbered rows, skipping cheaply those that openpyxl makes up for gaps in the file."""
        sheet.reset_dimensions()  # some programs misstate them
        walk, number = enumerate(sheet.iter_rows(values_only=values_only), 1), 0
        for number, row in filter(itemgetter(1), islice(walk, max(0, _MAX_ROWS - self.rows))):
            yield number, row
        if next(walk, None):
            raise _too_much_formatting(sheet)
        self.rows += number

    def _texts(self, sheet: Any, source: Any) -> Iterator[tuple[int, list[str]]]:
        formulas = self._rows(source, values_only=True) if source is not sheet else None
        for number, row in self._rows(sheet, values_only=False):
            self.cells += len(row)
            if self.cells > _MAX_CELLS:
                raise _too_much_formatting(sheet)
            typed = next(formulas)[1] if formulas else (None,) * len(row)
            texts = [
                "" if cell.value is None and formula is None else _cell_text(cell.value, cell.data_type, formula)
                for cell, formula in zip(row, typed, strict=True)
            ]
            # Any number of cells may refer to one long text, which the file holds only once.
            self.text += sum(map(len, texts))
            if self.text > MAX_UNPACKED:
                raise TooLarge(f"This workbook’s cells hold more than {MAX_UNPACKED // 1_000_000} MB of text.")
            yield number, texts


def _too_much_formatting(sheet: Any) -> TooLarge:
    return TooLarge(
        f"This workbook is formatted far past its last value, as on the sheet {quoted(one_line(sheet.title))}. "
        "Delete the empty rows and columns, or save the roster as CSV."
    )


def _cell_text(value: object, kind: str, formula: object) -> str:
    """Return a cell's text. A formula with no stored result shows as itself, so it is not taken for an empty cell."""
    from openpyxl.utils.escape import unescape

    if value is None:
        return "" if kind == "str" else str(formula)
    return f"{value:.12g}" if isinstance(value, float) else unescape(str(value))
