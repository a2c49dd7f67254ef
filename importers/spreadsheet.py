"""A table with one fighter a row, or one a column."""

from collections.abc import Callable, Mapping

from events.errors import Refused
from importers import cells, columns, markup, rows, words
from importers.cells import Unclear, quoted, tidy
from importers.columns import Column, letters
from importers.grids import GridRow
from importers.phrases import pieces
from importers.sketch import MAX_CHARACTERS, Found, Reading, check_count, listed, translation_note
from importers.statblocks.titles import side_of
from projections.queries.layout import known_slot

_OTHER_GAMES = ({"str", "dex", "con"}, {"strength", "dexterity", "constitution"})
_RATINGS = range(-4, 13)  # a column of other numbers, such as ages or prices, is no skill
_TELLING = {"side", "skill", "known_skill", "skills", "rung"}
_ALSO_SKILLS = ("gear", "equipment", "crew", "role", "slots")  # if ratings stand under them
_TYPES = ("type", "character type", "kind", "category", "faction")  # if sides stand under them
_CORNERS = {"", "skill", "skills", "stat", "stats", "attribute", "trait", "field", "approach", "approaches"}


def header_of(grid: list[GridRow]) -> int | None:
    scores = [columns.score(row) for _, row in grid[: columns.HEADER_WITHIN]]
    return scores.index(max(scores)) if any(scores) else None


def _headings(texts: list[str]) -> list[str]:
    """Will is a name too, so alone it says nothing of which way a table runs."""
    return [field for field in columns.known([text for text in texts if words.key(text) != "will"]) if field != "other"]


def turned(grid: list[GridRow]) -> tuple[int, int] | None:
    """If the headings run down a column: the row of the names, and that column."""
    top = next((at for at, (_, row) in enumerate(grid[: columns.HEADER_WITHIN]) if len(row) - row.count("") > 1), None)
    if top is None:
        return None
    left = min(next(at for at, cell in enumerate(row) if cell) for _, row in grid[top:])
    if top and not any(grid[top - 1][1][: left + 1]) and not columns.score([grid[top][1][left]]):
        top -= 1  # one name, beside a blank corner
    down = [row[left] for _, row in grid[top:]]
    named = next((at for at, cell in enumerate(down) if columns.score([cell])), 0)
    across = grid[top + named][1][left:]
    if not (columns.score(across[:1]) or words.key(across[0]) in _CORNERS):
        return None
    count, others = len(_headings(down[:named] + down[named + 1 :])), _headings(across[1:])
    count += bool(count) * ("will" in map(words.key, down))
    header = header_of(grid)
    beaten = header is not None and len(_headings(grid[header][1])) > max(count, 1)
    if beaten or "side" in others or count <= len(others) or (count < 2 and len(down) > 2):
        return None
    return top + named, left


def read_sheets(sheets: Mapping[str, list[GridRow]], notes: list[str], noun: str = "sheet") -> Reading:
    """Beside a roster, a workbook or a note may list weapons or places by name too. A roster has skills or sides."""
    headers = {title: grid[at][1] for title, grid in sheets.items() if (at := header_of(grid)) is not None}
    rosters = [
        title
        for title, grid in sheets.items()
        if turned(grid)
        or any((each := columns.meaning(cell)) and each.field in _TELLING for cell in headers.get(title, ()))
    ] or list(headers)[:1]
    if not rosters:
        raise Refused(f"No {noun} of this file has a “Name” column, so it holds no characters.")
    found: list[Found] = []
    for title, grid in sheets.items():
        called = f"sheet {quoted(title)}" if noun == "sheet" else f"{noun} at {title}"
        if title in rosters:
            where = f"{called[0].upper()}{called[1:]}: " if len(sheets) > 1 else ""
            try:
                reading = read(grid)
            except Refused as error:
                raise Refused(f"{where}{error}") from None
            found += reading.found
            notes += [where + note for note in reading.notes]
            check_count(len(found))
        elif grid:
            notes.append(f"Skipped the {called}, which is not a roster.")
    return Reading("xlsx" if noun == "sheet" else "spreadsheet", tuple(found), tuple(notes))


def read(grid: list[GridRow]) -> Reading:
    if corner := turned(grid):
        return _read_turned(grid, *corner)
    at = header_of(grid)
    if at is None:
        raise Refused(
            "This is not a character file: it is neither JSON, a table with a “Name” column, "
            "nor a stat block with a line such as “Skills:” or “Great (+4) Fight”."
        )
    header = [tidy(cell) for cell in grid[at][1]]
    keys = [words.key(cell) for cell in header]
    notes = [f"Skipped what stands above the header in row {grid[at][0]}."] if at else []
    named = keys.index(_name_heading(header))
    body: list[GridRow] = []
    for number, row in grid[at + 1 :]:
        name = row[named] if named < len(row) else ""
        if words.key(name) == keys[named] and [words.key(cell) for cell in row if cell] == list(filter(None, keys)):
            notes.append(f"Skipped row {number}, which repeats the header.")
        elif not name:
            notes.append(f"Skipped row {number}, which has no name.")
        elif markup.STRUCK.fullmatch(name) and "verbatim" not in keys:
            notes.append(f"Skipped row {number}, whose name is struck out.")
        elif _is_footer(name, row, keys):
            notes.append(f"Skipped row {number}, {quoted(name)}, which is no fighter.")
        elif any(row[len(header) :]):
            raise Refused(f"Row {number} has more cells than the header. Quote any cell that holds the separator.")
        else:
            body.append((number, row + [""] * (len(header) - len(row))))
            check_count(len(body))
    return _fighters(header, named, body, notes, lambda number, at: f"Row {number}, column {letters(at)}")


def _read_turned(grid: list[GridRow], top: int, left: int) -> Reading:
    first = next(at for at, (_, row) in enumerate(grid) if at == top or len(row) - row.count("") > 1)
    lines = [grid[top], *grid[first:top], *grid[top + 1 :]]
    notes = ["Read each column as a fighter, since the headings run down the side."]
    notes += [f"Skipped what stands above row {grid[first][0]}."] * bool(first)
    header, body = ["Name", *(tidy(row[left]) for _, row in lines[1:])], []
    for at in range(left + 1, max(len(row) for _, row in lines)):
        values = [row[at] if at < len(row) else "" for _, row in lines]
        if values[0] and not _is_footer(values[0], values, []):
            body.append((at, values))
        elif any(values):
            notes.append(f"Skipped column {letters(at)}, which names no fighter.")
        if len(body) > MAX_CHARACTERS:
            break
    check_count(len(body))
    return _fighters(header, 0, body, notes, lambda at, line: f"Row {lines[line][0]}, column {letters(at)}", "row")


def _fighters(
    header: list[str],
    named: int,
    body: list[GridRow],
    notes: list[str],
    place: Callable[[int, int], str],
    noun: str = "column",
) -> Reading:
    """`place` says where a cell is, from its fighter's number and its heading's position."""
    if any(abilities <= set(map(words.key, header)) for abilities in _OTHER_GAMES):
        raise Refused("These are characters of another game than Fate.")
    plan = _plan(header, named, body, notes, noun)
    found = (
        rows.fighter((column, header[at], row[at], place(number, at)) for at, column in plan.items() if row[at])
        for number, row in body
    )
    return Reading("spreadsheet", tuple(found), tuple(notes))


def _name_heading(header: list[str]) -> str:
    fields = {column.field: cell for cell in reversed(header) if (column := columns.meaning(cell))}
    return words.key(fields.get("name") or fields["character"])


def _is_footer(name: str, row: list[str], keys: list[str]) -> bool:
    """A sum or a comment. A row that gives a side is a fighter, whatever the name."""
    if "side" in keys and any(row[keys.index("side") :][:1]):
        return False
    return words.key(name) in ("total", "totals", "sum", "grand total", "subtotal") or name.startswith(("# ", "//"))


def _plan(header: list[str], named: int, body: list[GridRow], notes: list[str], noun: str) -> dict[int, Column]:
    """The meaning of each column that is read, by position."""
    plan, skipped, guessed = {named: Column("name")}, [], []
    english = words.translations(_skill_label(heading) for heading in header)
    used = {}
    for at, heading in enumerate(header):
        if at == named or not any(row[at] for _, row in body):
            continue
        column = columns.meaning(heading)
        values = [cells.cell_text(row[at]) for _, row in body if not cells.is_blank(row[at])]
        if column and column.field == "rung" and _count(values, cells.rating):
            column = Column("other")  # such as an average
        if column and heading.lower() in _ALSO_SKILLS and values and _count(values, cells.rating) == len(values):
            column = None
        if column is None and words.key(heading) in _TYPES and any(map(side_of, values)):
            column = Column("type")
        if column is None and not (heading and values and 2 * _count(values, cells.rating) >= len(values)):
            column = Column("other")
        if column is None or column.field == "known_skill":
            label = column.label if column else words.skill_name(cells.cell_text(heading))
            if label in english:
                used[label] = english[label]
            elif column is None:
                guessed.append(label)
            column = Column("skill", label=english.get(label, label))
        elif column.field == "role" and not all(words.key(value) in rows.ROLES for value in values):
            column = Column("other")  # such as Healer
        elif column.field == "slots" and not all(known_slot(each) for value in values for each in pieces(value, ",;")):
            column = Column("other")
        elif column.field == "weapons" and Column("weapon_rating", 1) in map(columns.meaning, header):
            column = Column("weapon", 1)
        elif column.field == "armor":
            column = _armor(values)
        if column.field in ("other", "character"):
            skipped.append(heading or f"{noun} {letters(at) if noun == 'column' else 'with no heading'}")
        else:
            plan[at] = column
    if guessed:
        notes.append(f"Read these {noun}s of ratings as skills: {listed(guessed)}.")
    if used:
        notes.append(translation_note(used))
    if skipped:
        notes.append(f"Skipped these {noun}s: {listed(skipped)}.")
    return plan


def _skill_label(heading: str) -> str:
    column = columns.meaning(heading)
    if column is None:
        return words.skill_name(cells.cell_text(heading))
    return column.label if column.field.endswith("skill") else ""


def _armor(values: list[str]) -> Column:
    if _count(values, cells.whole):
        return Column("armor_rating")
    return Column("armor_class" if any(words.key(each) in ("light", "medium", "heavy") for each in values) else "armor")


def _count(values: list[str], parse: Callable[[str], int]) -> int:
    count = 0
    for value in values:
        try:
            count += parse(value) in _RATINGS
        except Unclear:
            continue
    return count
