import contextlib
import csv
import io
import random
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from commands.files.characters import read, roster_csv, safe_cell
from commands.files.characters.cells import tidy
from commands.files.characters.fitting import Destination, candidates
from events.commands.roster import Join
from events.errors import FatelogError
from events.values import Armor, Mob, Stunt, Weapon
from rules.slots import SLOTS

AWKWARD = [
    "Name",
    "Total",
    "Shield",
    "Kraft",
    "=1+1",
    "'=1",
    "-",
    "none",
    "no",
    '="3"',
    "#REF!",
    "# 1",
    'a,"b";c',
    "Skill: x",
]
texts = st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=12).map(tidy).filter(bool)
small = st.integers(0, 4)
weights = st.sampled_from([None, "light", "medium", "heavy"])


def some(strategy):
    return st.lists(strategy, max_size=3).map(tuple)


fighters = st.builds(
    Join,
    name=texts,
    side=st.sampled_from(["players", "opposition"]),
    skills=st.dictionaries(texts | st.sampled_from(["Fight", "fight", "Will"]), st.integers(-2, 8), max_size=4),
    aspects=some(texts),
    hidden_aspects=some(texts),
    fate_points=st.none() | small,
    refresh=st.none() | small,
    weapons=some(st.builds(Weapon, texts, small, small)),
    armor=st.builds(Armor, small, small, weights).map(lambda armor: None if armor == Armor() else armor),
    shield=weights,
    stunts=some(st.builds(Stunt, texts, small)),
    tracks=st.dictionaries(texts, small, max_size=2),
    mob=st.none() | st.builds(Mob, st.integers(1, 9), st.sampled_from(["average", "fair", "good"])),
    consequences=st.dictionaries(st.sampled_from(list(SLOTS)), texts, max_size=3),
    marked=st.dictionaries(texts, st.sampled_from([(1,), (2, 4)]), max_size=2),
    hidden=st.booleans(),
    sheet_hidden=st.booleans(),
)
ROSTER = [Join("Kat", "players", {"Fight": 2, "Pilot": -1}, ("Scout",), 3, 3, (Weapon("Knife", 1),), Armor(1), "light")]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(fighters, min_size=1, max_size=3))
def test_an_exported_roster_reads_back_the_same(roster):
    assert [found.join for found in read(roster_csv(roster)).found] == roster


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+2", "@SUM(A1)", " =1", "\t1"])
def test_no_text_is_exported_as_a_formula(text):
    _, row = csv.reader(io.StringIO(roster_csv([Join(text, "players", aspects=(text,))]).decode()))

    assert row == [f"'{text}", "players", f"'{text}"]


def test_ordinary_text_is_exported_as_it_is():
    assert safe_cell("'Tis Kat - a scout") == "'Tis Kat - a scout"


def survives(data):
    with contextlib.suppress(FatelogError):
        return bool(candidates(read(data).found, [], Destination()))
    return False


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data))
        data[at : at + rng.randint(0, 3)] = rng.choice([rng.randbytes(1), b",", b'"', b"\n", b"\t", b"9", b"", b"-"])
    return bytes(data)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.sampled_from([b"", b"Name,", b"Name;Will\n", b"sep=", b"[", b"PK\x03\x04"]),
    st.binary() | st.text().map(str.encode),
)
def test_any_bytes_are_read_or_refused(start, rest):
    with contextlib.suppress(FatelogError):
        assert read(start + rest).found


def test_a_damaged_spreadsheet_is_read_or_refused():
    rng = random.Random(8)

    assert {survives(damaged(roster_csv(ROSTER), rng)) for _ in range(1000)} == {True, False}


def test_a_damaged_workbook_is_read_or_refused():
    book, saved, rng, outcomes = openpyxl.Workbook(), io.BytesIO(), random.Random(8), set()
    for row in csv.reader(io.StringIO(roster_csv(ROSTER).decode("utf-8-sig"))):
        book.active.append(row)
    book.save(saved)
    source = zipfile.ZipFile(saved)
    for victim in source.namelist() * 8:
        out = io.BytesIO()
        with zipfile.ZipFile(out, "w") as archive:
            for name in source.namelist():
                archive.writestr(name, damaged(source.read(name), rng) if name == victim else source.read(name))
        outcomes.add(survives(out.getvalue()))

    assert outcomes == {True, False}
