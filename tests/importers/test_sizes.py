"""Each limit is met before the work that it guards, and is told by its own name."""

import io
import tracemalloc

import openpyxl
import pytest
from openpyxl.styles import Font

from events.errors import FatelogError, TooLarge
from importers import read


def formatted(sheets, *places):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Name", "Fight", "Sheet notes"])
    book.active.append(["Kat", 3, "Tall_x000D_\nand thin"])
    for sheet in [book.active, *(book.create_sheet() for _ in range(sheets - 1))]:
        for place in places:
            sheet[place].font = Font(bold=True)
    book.save(out)
    return out.getvalue()


FLOODS = {
    "blank lines": (b"", b"\n", 40_000_000, b"", "is empty"),
    "blank lines under a header": (b"Name", b"\n", 40_000_000, b"", "up to 5 MB"),
    "empty lists": (b"[", b"[],", 3_000_000, b"[]]", "200,000 objects and lists"),
    "numbers": (b"[", b"0,", 3_000_000, b"0]", "2,000,000 values"),
    "a vast backup": (b'{"fariType": "full", "characters": [', b"{},", 3_000_000, b"{}]}", "objects and lists"),
    "a long backup": (b'{"fariType": "full", "characters": [', b"0,", 500_000, b"0]}", "20,000 entries"),
    "a long cell": (b'Name,Notes\nKat,"', b"x, ", 500_000, b'"', "Row 2, column B has 1,500,000 characters"),
    "short rows under a wide header": (b"|a" * 250 + b"\n" + b"|-" * 250, b"\n|b", 5_000, b"", "larger table as CSV"),
    "stat blocks": (b"", b"Thug\nSkills: Good Fight\n", 100_000, b"", "200,000 characters"),
}


@pytest.mark.parametrize("flood", FLOODS)
def test_a_flood_is_refused_in_little_more_memory_than_it_takes(flood):
    head, part, count, tail, cause = FLOODS[flood]
    data = head + part * count + tail
    read("Name\nRenée".encode())  # whatever is loaded on first use

    tracemalloc.start()
    try:
        with pytest.raises(FatelogError, match=cause):
            read(data)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()

    assert peak < 4 * len(data) + 30_000_000


def test_a_quotation_mark_left_open_in_a_long_file_is_still_called_that():
    with pytest.raises(FatelogError, match="Row 2 has a quotation mark"):
        read(b'Name,Notes\nKat,"' + b"x\n" * 100_000)


def test_a_roster_is_read_though_its_last_row_is_formatted():
    (kat,) = read(formatted(5, "A1048576")).found

    assert (kat.join.skills, kat.join.notes) == ({"Fight": 3}, "Tall\nand thin")


@pytest.mark.parametrize("shape", [(9, "A1048576"), (1, *(f"XFD{row}" for row in range(3, 300)))], ids=["long", "wide"])
def test_formatting_has_one_limit_for_the_whole_workbook(shape):
    with pytest.raises(TooLarge, match="formatted far past its last value"):
        read(formatted(*shape))


def test_a_text_that_is_cut_is_noted(one):
    kat = one("Name,Sheet notes\nKat," + "word " * 2000)

    assert (len(kat.join.notes), "to 4,000 characters" in kat.notes[-1]) == (4000, True)
