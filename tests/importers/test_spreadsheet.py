import csv
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from events.commands.roster import Join
from events.errors import Refused, TooLarge
from events.values import Armor, Mob, Weapon
from importers import MAX_FILE, read
from importers.fit_to_campaign import Mend

SAMPLE = (Path(__file__).parents[1] / "samples" / "roster.csv").read_bytes()
ROWS = list(csv.reader(io.StringIO(SAMPLE.decode())))


def joins(data):
    return [found.join for found in read(data.encode() if isinstance(data, str) else data).found]


def written(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "Secret" else "visible"
        for row in rows:
            sheet.append([float(cell) if str(cell).isdigit() else cell for cell in row])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def test_the_sample_roster_reads_in_full():
    kat, renee, voss = joins(SAMPLE)

    assert kat == Join(
        name="Kat Okoro",
        side="players",
        skills={"Fight": 2, "Shoot": 4, "Athletics": 3, "Physique": 2, "Will": 1, "Notice": 2, "Systems": 3},
        aspects=("Last scout of the Ninth",),
        fate_points=3,
        weapons=(Weapon("Rail carbine", 2),),
        armor=Armor(rating=1, weight="medium"),
        shield="medium",
    )
    assert (renee.name, renee.aspects) == ("Renée Dubois", ("Field medic, reluctantly",))
    assert (voss.side, voss.fate_points) == ("opposition", 0)


SAVED_AS = {
    "semicolons": written(ROWS, delimiter=";"),
    "pasted cells": written(ROWS, delimiter="\t"),
    "sep line": "sep=;\r\n" + written(ROWS, delimiter=";"),
    "all quoted": written(ROWS, quoting=csv.QUOTE_ALL),
    "spaces around quotes": written(ROWS, quoting=csv.QUOTE_ALL).replace('","', '" , "'),
    "old Mac line ends": written(ROWS, lineterminator="\r"),
    "byte-order mark": written(ROWS).encode("utf-8-sig"),
    "UTF-16": written(ROWS, delimiter="\t").encode("utf-16"),
    "Windows-1252": written(ROWS).encode("cp1252"),
    "title": written([["[Draft] Dock 7; the crew"], ["Name", "Our campaign"], [], *ROWS]),
    "empty rows and columns": written([cell for value in row for cell in ("", value)] for r in ROWS for row in ([], r)),
    "columns reversed": written(row[::-1] for row in ROWS),
    "loose headings": written([[f" {cell.upper().replace(' ', '_')} " for cell in ROWS[0]], *ROWS[1:]]),
    "British": written(ROWS).replace("Armor", "Armour").replace("players", "PC").replace("opposition", "NPC"),
    "decomposed accents": written(ROWS).replace("é", "e\u0301"),
    "copied from a chat": f"```csv\n{written(ROWS)}```\n",
    "header repeated and a total": written([*ROWS[:2], ROWS[0], *ROWS[2:], ["Total", "", "7"]]),
    "xlsx": workbook(Crew=ROWS),
    "xlsx among other sheets": workbook(Gear=[["Name", "Cost"], ["Rope", 1]], Crew=[["Crew"], *ROWS], Secret=ROWS),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_roster_reads_the_same_however_it_was_saved(form):
    assert joins(SAVED_AS[form]) == joins(SAMPLE)


@pytest.mark.parametrize(
    ("cell", "rating"),
    [(cell, 3) for cell in ("3", "+3", "'+3", "3.0", "3,0", "good", "Good (+3)", "+3 Good", "\uff13", '="3"')]
    + [("−1", -1), ("–1", -1), ("Poor (−1)", -1), ("0", 0), ("", None), ("-", None), ("n/a", None)],
)
def test_a_rating_may_be_a_number_or_a_word(cell, rating):
    assert joins(written([["Name", "Fight"], ["Kat", cell]]))[0].skills.get("Fight") == rating


@pytest.mark.parametrize(
    ("heading", "cell"),
    [("Fight", cell) for cell in ("2.5", "Good (+2)", "3/4", "1.000", "(1)", "Goood", "33", "#REF!")]
    + [("Side", "neutral"), ("Shield", "yes"), ("Fate points", "2 of 3"), ("Trouble", "#NAME?")],
)
def test_an_unclear_value_is_refused_by_row_and_column(heading, cell):
    with pytest.raises(Refused, match=rf"Row 3, column B \({heading}\)"):
        joins(written([["Name", heading], ["Kat", ""], ["Voss", cell]]))


def test_other_columns_are_skills_only_if_they_hold_ratings():
    reading = read(b"Name,PILOT,Height,Home,Level\nKat,Good,170,Mars,2\n,1,,,")

    assert reading.found[0].join.skills == {"Pilot": 3}
    assert reading.notes == (
        "Skipped row 3, which has no name.",
        "Read these columns of ratings as skills: “Pilot”.",
        "Skipped these columns: “Height”, “Home”, “Level”.",
    )


def test_a_slip_in_a_column_of_ratings_does_not_lose_the_column():
    with pytest.raises(Refused, match="Row 3, column B"):
        joins("Name,Pilot\nKat,3\nVoss,3?")


def test_only_a_name_is_required(one):
    found = read("Name\nKat, the Bold\n一文字\n".encode()).found

    assert [each.join for each in found] == [Join("Kat, the Bold", "players"), Join("一文字", "players")]
    assert "No side is given" in one("Name\nKat\n").notes[0]


def test_a_mob_s_guessed_side_is_no_longer_noted_once_it_is_chosen(one):
    sheet = "Name,Mob size,Mob quality\nRats,3,fair\n"

    assert one(sheet).notes == ("No side is given, so this mob joins the opposition.",)
    assert one(sheet, mends=[Mend(side="players")]).notes == ()


@pytest.mark.parametrize(("heading", "value", "most"), [("Track: Wealth", 41, 40), ("Refresh", 100, 99)])
def test_a_number_that_no_sheet_may_hold_is_refused_at_its_cell(heading, value, most):
    with pytest.raises(Refused, match=rf"\({heading}\): “{value}” is out of range: give 0 to {most}"):
        read(f"Name,{heading}\nKat,{value}\n".encode())


def test_aspects_keep_their_order_wherever_their_columns_stand():
    (kat,) = joins("Aspect 10,Aspect 2,Trouble,Name,High Concept,Aspect,Aspect\nf,e,b,Kat,a,c,d")

    assert kat.aspects == tuple("abcdef")


def test_translated_skills_get_the_names_that_the_rules_know():
    assert joins("Name;Kraft;Wille\nKat;3;1")[0].skills == {"Physique": 3, "Will": 1}
    assert joins("Name;Combat;Will\nKat;3;1")[0].skills == {"Combat": 3, "Will": 1}


def test_a_plain_armor_column_goes_by_its_values():
    assert joins("Name,Armour\nKat,2")[0].armor == Armor(rating=2)
    assert joins("Name,Armour\nKat,Heavy")[0].armor == Armor(weight="heavy")


def test_a_mob_joins_the_opposition():
    assert joins("Name,Mob size,Mob quality\nThugs,4,Fair") == [Join("Thugs", "opposition", mob=Mob(4, "fair"))]


def test_pasted_quotation_marks_stay_in_the_name():
    assert joins('Name\tFight\n"Lucky" Jim\t2')[0].name == '"Lucky" Jim'


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Name,Trouble,Fight\nKat,Owes, and owes,Good", "Row 2 has more cells"),
        (b'Name,Trouble\nKat,"Owes\nVoss,Proud', "Row 2 has a quotation mark"),
        (b"Name,Fight,fight\nKat,1,2", "Row 2, column C"),
        (b"Name,Mob size\nThugs,3", "Mob quality"),
        (b"Name,STR,DEX,CON\nBruenor,12,10,11", "another game"),
        (b"Date,Price\n2020,3", "“Name” column"),
        (b"Name,Fight\n", "no character"),
        (b" \n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "Save it as xlsx"),
        (SAVED_AS["xlsx"][:900], "damaged"),
        (workbook(Crew=[["Name", "Fight"], ["Kat", "=1+2"]]), "Row 2, column B .* formula"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_would_be_misread_is_refused_with_the_cause(data, cause):
    with pytest.raises(Refused, match=cause):
        read(data)


def test_files_past_the_limits_are_refused():
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(50_000_001))

    for data, cause in [
        (bomb.getvalue(), "unpacks"),
        (b"Name\n" + b"K" * 5_000_000, " 5 MB"),
        (bytes(MAX_FILE + 1), "50 MB"),
        (b"Name\n" + b"K\n" * 201, "200"),
    ]:
        with pytest.raises(TooLarge, match=cause):
            read(data)


def test_a_cell_is_cut_before_its_accents_are_put_in_order():
    """Ordering them takes quadratic time."""
    (kat,) = read(("Name,Aspect\nKat,a" + "\u0301\u0323" * 10_000).encode()).found

    assert len(kat.join.aspects[0]) <= 4000


def test_a_long_text_counts_once_for_each_cell_that_refers_to_it(monkeypatch):
    monkeypatch.setattr("importers.spreadsheet.xlsx.MAX_UNPACKED", 1_000_000)
    book, inline, shared = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in [["Name", "Notes"], *([f"Kat {number}", 7] for number in range(40))]:
        book.active.append(row)
    book.save(inline)
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    with zipfile.ZipFile(inline) as source, zipfile.ZipFile(shared, "w") as target:
        for name in source.namelist():
            xml = source.read(name).decode().replace('t="n"><v>7<', 't="s"><v>0<')
            target.writestr(name, xml.replace("</Types>", f'<Override PartName="/s" ContentType="{kind}"/></Types>'))
        space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
        target.writestr("s", f'<sst xmlns="{space}"><si><t>{"x" * 30_000}</t></si></sst>')

    with pytest.raises(TooLarge, match="cells hold more than 1 MB"):
        read(shared.getvalue())
