"""The sheets of an xlsx workbook, as rows of text."""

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
from importers.cells import quoted, tidy
from importers.grids import GridRow, filled

MAX_UNPACKED = 50_000_000
MAX_TAGS = 1_000_000  # of XML: a filled cell has four, and one that is only formatted has one
MAX_SHEETS = 200
# Empty ones too: formatting one far cell makes a sheet vast.
_MAX_ROWS, _MAX_CELLS = 8 << 20, 3_000_000
_FORMULA = re.compile(rb"[<:]f[ >/]")


def from_workbook(data: bytes) -> tuple[dict[str, list[GridRow]], list[str]]:
    """Each visible sheet by its name, and notes."""
    try:
        has_formulas = _survey(data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            return _Workbook().sheets(data, has_formulas)
    except FatelogError:
        raise
    except Exception:  # openpyxl passes on whatever a damaged archive or its XML raises
        raise Refused("This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV.") from None


def _survey(data: bytes) -> bool:
    """Holds the archive to the limits before any XML is parsed. Returns whether it may have a formula."""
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


class _Workbook:
    """Its limits hold for all of the sheets together."""

    def __init__(self) -> None:
        self.rows = self.cells = self.text = 0

    def sheets(self, data: bytes, has_formulas: bool) -> tuple[dict[str, list[GridRow]], list[str]]:
        from openpyxl import load_workbook  # slow to import, and few runs need it

        sheets, notes = {}, []
        with ExitStack() as stack:
            books = [
                stack.enter_context(closing(load_workbook(io.BytesIO(data), read_only=True, data_only=results)))
                for results in (True, False)[: 1 + has_formulas]
            ]
            if len(books[0].worksheets) > MAX_SHEETS:
                raise TooLarge(f"A workbook may have up to {MAX_SHEETS} sheets.")
            for sheet, source in zip(books[0].worksheets, books[-1].worksheets, strict=True):
                if sheet.sheet_state == "visible":
                    sheets[tidy(sheet.title)] = filled(self._texts(sheet, source))
                else:
                    notes.append(f"Skipped the hidden sheet {quoted(tidy(sheet.title))}.")
        return sheets, notes

    def _rows(self, sheet: Any, values_only: bool) -> Iterator[tuple[int, Any]]:
        """openpyxl makes up every row that the file leaves out, so those are passed over without a look."""
        sheet.reset_dimensions()  # some programs misstate them
        walk, number = enumerate(sheet.iter_rows(values_only=values_only), 1), 0
        for number, row in filter(itemgetter(1), islice(walk, max(0, _MAX_ROWS - self.rows))):
            yield number, row
        if next(walk, None):
            raise _vast(sheet)
        self.rows += number

    def _texts(self, sheet: Any, source: Any) -> Iterator[tuple[int, list[str]]]:
        formulas = self._rows(source, values_only=True) if source is not sheet else None
        for number, row in self._rows(sheet, values_only=False):
            self.cells += len(row)
            if self.cells > _MAX_CELLS:
                raise _vast(sheet)
            typed = next(formulas)[1] if formulas else (None,) * len(row)
            texts = [
                "" if cell.value is None and formula is None else _shown(cell.value, cell.data_type, formula)
                for cell, formula in zip(row, typed, strict=True)
            ]
            # Any number of cells may refer to one long text, which the file holds only once.
            self.text += sum(map(len, texts))
            if self.text > MAX_UNPACKED:
                raise TooLarge(f"This workbook’s cells hold more than {MAX_UNPACKED // 1_000_000} MB of text.")
            yield number, texts


def _vast(sheet: Any) -> TooLarge:
    return TooLarge(
        f"This workbook is formatted far past its last value, as on the sheet {quoted(tidy(sheet.title))}. "
        "Delete the empty rows and columns, or save the roster as CSV."
    )


def _shown(value: object, kind: str, formula: object) -> str:
    """A formula that was never worked out shows as itself, so that it is not taken for an empty cell."""
    from openpyxl.utils.escape import unescape

    if value is None:
        return "" if kind == "str" else str(formula)
    return f"{value:.12g}" if isinstance(value, float) else unescape(str(value))
