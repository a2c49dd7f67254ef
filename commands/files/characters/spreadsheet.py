"""A table with one fighter a row."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from commands.files.characters import cells, columns, words
from commands.files.characters.cells import Unclear, quoted
from commands.files.characters.columns import Column
from commands.files.characters.grids import GridRow
from commands.files.characters.sketch import SIDE_GUESSED, Found, Reading, check_count, listed, translation_note
from events.commands.roster import Join
from events.errors import Refused
from events.limits import MAX_MOB, MAX_RATING
from events.values import Armor, Mob, Stunt, Weapon


def _one_of(**meanings: str) -> Callable[[str], str]:
    table = {word: meaning for meaning, others in meanings.items() for word in (meaning, *others.split())}
    return partial(cells.choice, meanings=table)


_weight = _one_of(light="", medium="", heavy="", no="false 0")
_yes = _one_of(yes="y true x 1", no="n false 0")
_PARSERS: dict[str, Callable[[str], Any]] = {
    "side": _one_of(players="player pc pcs party", opposition="npc npcs foe foes enemy enemies opponent gm"),
    "skill": cells.rating,
    "marked": cells.boxes,
    "armor_class": _weight,
    "shield": _weight,
    "mob_quality": _one_of(average="1", fair="2", good="3"),
    "hidden": _yes,
    "sheet_hidden": _yes,
} | dict.fromkeys(
    ("fate_points", "refresh", "weapon_rating", "weapon_piercing", "armor_rating", "armor_hardened", "stunt_bonus",
     "mob_size", "track"),
    cells.whole,
)  # fmt: skip
_OTHER_GAMES = ({"str", "dex", "con"}, {"strength", "dexterity", "constitution"})
_RATINGS = range(-4, 13)  # a column of other numbers, such as ages or prices, is no skill


def header_of(rows: list[GridRow]) -> int | None:
    scores = [columns.score(row) for _, row in rows[: columns.HEADER_WITHIN]]
    return scores.index(max(scores)) if any(scores) else None


def read_workbook(sheets: Mapping[str, list[GridRow]], notes: list[str]) -> Reading:
    """Beside a roster, a workbook may list weapons or places by name too. A roster has skills or sides."""
    headers = {title: rows[at][1] for title, rows in sheets.items() if (at := header_of(rows)) is not None}
    telling = ("side", "skill", "known_skill")
    rosters = [
        title
        for title, header in headers.items()
        if any((column := columns.meaning(cell)) and column.field in telling for cell in header)
    ] or list(headers)[:1]
    if not rosters:
        raise Refused("No sheet of this workbook has a “Name” column, so it holds no characters.")
    found: list[Found] = []
    for title, rows in sheets.items():
        if title in rosters:
            where = f"Sheet {quoted(title)}: " if len(sheets) > 1 else ""
            try:
                reading = read(rows)
            except Refused as error:
                raise Refused(f"{where}{error}") from None
            found += reading.found
            notes += [where + note for note in reading.notes]
        elif rows:
            notes.append(f"Skipped the sheet {quoted(title)}, which is not a roster.")
    return Reading("xlsx", tuple(found), tuple(notes))


def read(rows: list[GridRow]) -> Reading:
    at = header_of(rows)
    if at is None:
        raise Refused("This is not a character file: it is neither JSON nor a table with a “Name” column.")
    header = rows[at][1]
    keys = [words.key(cell) for cell in header]
    if any(abilities <= set(keys) for abilities in _OTHER_GAMES):
        raise Refused("These are characters of another game than Fate.")
    notes = [f"Skipped what stands above the header in row {rows[at][0]}."] if at else []
    named = keys.index(_name_heading(header))
    body: list[GridRow] = []
    for number, row in rows[at + 1 :]:
        name = row[named] if named < len(row) else ""
        if [words.key(cell) for cell in row if cell] == [key for key in keys if key]:
            notes.append(f"Skipped row {number}, which repeats the header.")
        elif not name:
            notes.append(f"Skipped row {number}, which has no name.")
        elif _is_footer(name, row, keys):
            notes.append(f"Skipped row {number}, {quoted(name)}, which is no fighter.")
        elif any(row[len(header) :]):
            raise Refused(f"Row {number} has more cells than the header. Quote any cell that holds the separator.")
        else:
            body.append((number, row + [""] * (len(header) - len(row))))
    check_count(len(body))
    plan = _plan(header, named, body, notes)
    return Reading("spreadsheet", tuple(_fighter(row, header, plan) for row in body), tuple(notes))


def _name_heading(header: list[str]) -> str:
    fields = {column.field: cell for cell in reversed(header) if (column := columns.meaning(cell))}
    return words.key(fields.get("name") or fields["character"])


def _is_footer(name: str, row: list[str], keys: list[str]) -> bool:
    """A sum or a comment. A row that gives a side is a fighter, whatever the name."""
    if "side" in keys and any(row[keys.index("side") :][:1]):
        return False
    return words.key(name) in ("total", "totals", "sum", "grand total", "subtotal") or name.startswith(("# ", "//"))


def _plan(header: list[str], named: int, body: list[GridRow], notes: list[str]) -> dict[int, Column]:
    """The meaning of each column that is read, by position."""
    plan, skipped, guessed = {named: Column("name")}, [], []
    meanings = [columns.meaning(heading) for heading in header]
    english = words.translations(column.label for column in meanings if column and column.field.endswith("skill"))
    used = {}
    for at, (heading, column) in enumerate(zip(header, meanings, strict=True)):
        values = [cells.cell_text(row[at]) for _, row in body if not cells.is_blank(row[at])]
        if at == named or not any(row[at] for _, row in body):
            continue
        if column is None:
            if not (heading and values and 2 * _count(values, cells.rating) >= len(values)):
                skipped.append(heading or f"column {_letters(at)}")
                continue
            column = Column("skill", label=words.skill_name(cells.cell_text(heading)))
            guessed.append(column.label)
        elif column.field == "known_skill":
            if column.label in english:
                used[column.label] = english[column.label]
            column = Column("skill", label=english.get(column.label, column.label))
        elif column.field == "armor":
            if _count(values, cells.whole):
                column = Column("armor_rating")
            elif any(words.key(value) in ("light", "medium", "heavy") for value in values):
                column = Column("armor_class")
        if column.field in ("other", "character", "armor"):
            skipped.append(heading)
        else:
            plan[at] = column
    if guessed:
        notes.append(f"Read these columns of ratings as skills: {listed(guessed)}.")
    if used:
        notes.append(translation_note(used))
    if skipped:
        notes.append(f"Skipped these columns: {listed(skipped)}.")
    return plan


def _count(values: list[str], parse: Callable[[str], int]) -> int:
    count = 0
    for value in values:
        try:
            count += parse(value) in _RATINGS
        except Unclear:
            continue
    return count


def _letters(at: int) -> str:
    return (_letters(at // 26 - 1) if at >= 26 else "") + chr(ord("A") + at % 26)


def _fighter(row: GridRow, header: list[str], plan: dict[int, Column]) -> Found:
    number, raw = row
    values: dict[Column, Any] = {}
    lists: dict[Column, list[str]] = {}  # several columns may all be headed `Aspect`
    for at, column in plan.items():
        text, parse = cells.cell_text(raw[at]), _PARSERS.get(column.field)
        if not text or (parse and cells.is_blank(text)) or (column.field != "name" and raw[at] in ("-", "–", "—")):
            continue
        where = f"Row {number}, column {_letters(at)} ({header[at]})"
        try:
            if cells.is_formula(raw[at]):
                raise Unclear("is a formula with no result. If it is text, put an apostrophe before it")
            value = parse(text) if parse else text
            if isinstance(value, int):
                _check_range(value, column.field)
        except Unclear as why:
            raise Refused(f"{where}: {quoted(text)} {why}.") from None
        if column.field == "aspect":
            lists.setdefault(column, []).append(text)
        elif values.setdefault(column, value) != value:
            raise Refused(f"{where}: an earlier column with this meaning says otherwise. Remove or number one of them.")
    return _joined(number, values, tuple(text for column in sorted(lists) for text in lists[column]))


def _check_range(value: int, field: str) -> None:
    """The widest that a command allows, told here while the cell is still known."""
    low = -MAX_RATING if field in ("skill", "stunt_bonus") else 0
    high = MAX_RATING if field == "skill" or field.startswith(("weapon", "armor", "stunt")) else MAX_MOB
    if not low <= value <= high:
        raise Unclear(f"is out of range: give {low} to {high}")


def _joined(row: int, values: dict[Column, Any], aspects: tuple[str, ...]) -> Found:
    def get(field: str, number: int = 0, default: Any = None) -> Any:
        value = values.get(Column(field, number), default)
        return default if value == "no" and field in _PARSERS else value

    def labelled(field: str) -> dict[str, Any]:
        return {column.label: values[column] for column in sorted(values) if column.field == field}

    def numbers(prefix: str) -> list[int]:
        return sorted({column.number for column in values if column.field.startswith(prefix)})

    notes, weapons = [], []
    for n in numbers("weapon"):
        name, rating = get("weapon", n, ""), get("weapon_rating", n)
        if not rating and (not name or (rating is None and cells.is_blank(name))):
            continue
        if not name:
            name = "Weapon" if n == 1 else f"Weapon {n}"
            notes.append(f"A weapon has a rating and no name, so it is called {quoted(name)}.")
        if rating is None:
            notes.append(f"The weapon {quoted(name)} has no rating, so it counts as 0.")
        weapons.append(Weapon(name, rating or 0, get("weapon_piercing", n, 0)))
    armor = Armor(get("armor_rating", default=0), get("armor_hardened", default=0), get("armor_class"))
    mob = None
    if quality := get("mob_quality"):
        mob = Mob(get("mob_size", default=1), quality)
    elif get("mob_size"):
        raise Refused(f"Row {row} has a mob size and no “Mob quality”: average, fair or good.")
    if not get("side"):
        notes.append("No side is given, so this mob joins the opposition." if mob else SIDE_GUESSED)
    join = Join(
        name=get("name", default=""),
        side=get("side", default="opposition" if mob else "players"),
        skills=labelled("skill"),
        aspects=aspects,
        hidden_aspects=tuple(filter(None, (get("hidden_aspect", n) for n in numbers("hidden_aspect")))),
        fate_points=get("fate_points"),
        refresh=get("refresh"),
        weapons=tuple(weapons),
        armor=None if armor == Armor() else armor,
        shield=get("shield"),
        stunts=tuple(Stunt(get("stunt", n), get("stunt_bonus", n, 2)) for n in numbers("stunt") if get("stunt", n)),
        tracks=labelled("track"),
        mob=mob,
        consequences=labelled("consequence"),
        marked=labelled("marked"),
        hidden=bool(get("hidden")),
        sheet_hidden=bool(get("sheet_hidden")),
    )
    return Found(join, tuple(notes))
