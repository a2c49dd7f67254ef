import contextlib
import csv
import io
import random
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from events.commands.roster import Join
from events.errors import FatelogError
from events.values import Armor, Condition, Lengths, Mob, Stunt, Weapon
from importers import read, roster_csv, safe_cell
from importers.fit_to_campaign import Destination, candidates
from importers.text.scalars import one_line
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
    "Spy (secret)",
    "Aim +1",
    "Skills: Good Fight",
]
texts = st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=12).map(one_line).filter(bool)
small = st.integers(0, 4)
weights = st.sampled_from([None, "light", "medium", "heavy"])


prose = st.sampled_from(["", "+2 to Fight,\n\n  once per scene", "- a\tb"]) | texts


def some(strategy):
    return st.lists(strategy, max_size=3).map(tuple)


stunts = st.builds(
    Stunt,
    texts,
    st.integers(-2, 4),
    prose,
    st.none() | texts,
    st.sampled_from([(), ("attack",), ("defend", "create_advantage")]),
    small,
    small,
    st.none() | st.integers(1, 99),
    st.sampled_from([None, "exchange", "session"]),
)
conditions = st.builds(
    Condition, texts, st.integers(1, 6), st.sampled_from([None, "mental"]), st.sampled_from([None, "severe"])
)
fighters = st.builds(
    Join,
    name=texts,
    side=st.sampled_from(["players", "opposition"]),
    skills=st.dictionaries(texts | st.sampled_from(["Fight", "fight", "Will"]), st.integers(-2, 8), max_size=4),
    aspects=some(texts),
    hidden_aspects=some(texts),
    fate_points=st.none() | st.integers(0, 9999),
    refresh=st.none() | small,
    weapons=some(st.builds(Weapon, texts, small, small, st.none() | texts)),
    armor=st.builds(Armor, small, small, weights).map(lambda armor: None if armor == Armor() else armor),
    shield=weights,
    stunts=some(stunts),
    role=st.sampled_from([None, "pc", "npc", "hazard", "object"]),
    boxes=st.builds(Lengths, *[st.none() | small] * 3).map(lambda boxes: None if boxes == Lengths() else boxes),
    slots=st.none() | some(st.sampled_from(["mild", "mental_mild", "Hurt"]) | conditions),
    crew=some(texts),
    notes=prose,
    tracks=st.dictionaries(texts, small, max_size=2),
    mob=st.none() | st.builds(Mob, st.integers(1, 9), st.sampled_from(["average", "fair", "good"])),
    consequences=st.dictionaries(st.sampled_from([*SLOTS, "In Peril", "Mild concussion"]), texts, max_size=3),
    marked=st.dictionaries(texts, st.sampled_from([(1,), (2, 4)]), max_size=2),
    hidden=st.sampled_from([None, True]),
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
