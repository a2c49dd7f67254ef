"""The `Form` and `Field` types, and the conversion between typed values and a command's fields."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from werkzeug.datastructures import MultiDict

from commands.request.sanitizing import typed_number
from events.errors import FatelogError, Refused
from events.limits import MAX_ITEMS

Values = dict[str, Any]
Choices = Sequence[tuple[str, str]]
Kind = Literal[
    "text", "note", "number", "check", "chips", "radios", "many", "select", "dice", "hidden", "buttons", "rows"
]
SAME_DICE = "same"
UNCHOSEN = "\n"  # as a default, it matches no choice


@dataclass
class Field:
    name: str
    label: str
    kind: Kind = "text"
    choices: Choices = ()
    default: Any = None
    hint: str = ""
    required: bool = False
    fold: str = ""  # the heading of the collapsed section that it is in
    width: Literal["full", "most", "half", "third", "small"] = "full"
    part_of: str = ""  # the command's field, where that is not its name
    descriptions: Mapping[str, str] = field(default_factory=dict)  # what each of the choices means
    notes: Mapping[str, str] = field(default_factory=dict)  # a few words that show under a choice
    sets: Mapping[str, Values] = field(default_factory=dict)  # what each choice puts into other fields
    shown_if: tuple[str, str] | None = None  # another field, and the values that it must have, parted by |
    suits: Mapping[str, str] = field(default_factory=dict)  # the skill that a choice is for, or "-" for no such roll
    columns: Sequence["Field"] = ()  # the fields of each row. The first names the row
    noun: str = ""  # what one row is
    counts: tuple[int, int] = (4, 4)  # how many dice: as things stand, and if a shift is traded for a boost
    must_choose: bool = False  # for chips that may start with none chosen, where the empty value is a choice too

    def row(self, number: int | str) -> list["Field"]:
        """Return the fields of one row, each named with the row's number."""
        return [replace(each, name=f"{self.name}-{number}-{each.name}") for each in self.columns]

    def row_numbers(self, typed: MultiDict[str, str]) -> list[int]:
        """Return the numbers of the rows that were sent."""
        found = (re.fullmatch(rf"{self.name}-([0-9]{{1,4}})-{self.columns[0].name}", key) for key in typed)
        return [int(each[1]) for each in found if each][: MAX_ITEMS + 1]

    def input_at(self, error: FatelogError, typed: MultiDict[str, str]) -> str | None:
        """Return the name of this field's input that an error is about, if there is one."""
        if not self.columns:
            return self.name if self.name.split(" ", 1)[-1] == (error.part or error.item) else None
        part = error.part or self.columns[-1].name  # a table of numbers has no parts: a name, and then its number
        for number in self.row_numbers(typed):
            cells = dict(zip((each.name for each in self.columns), self.row(number), strict=True))
            if part in cells and typed[cells[self.columns[0].name].name].strip() == error.item:
                return cells[part].name
        return None

    def holds(self, name: str | None) -> bool:
        return name == self.name or bool(self.columns and name and name.startswith(f"{self.name}-"))


@dataclass
class Tab:
    """One of several forms between which a dialog switches."""

    label: str
    do: str | None  # None for the roll that a skill opens
    query: Mapping[str, str]
    current: bool


@dataclass
class Form:
    do: str
    title: str
    fields: list[Field]
    submit: str = "Do it"
    intro: str = ""
    extra_buttons: Choices = ()  # each sends its value as `then`
    build: Callable[[Values], Values] = dict  # from the fields' values to the command's
    load: Callable[[Values], Values] = dict  # and back
    # Given the command, another form and its values to show in place of sending it.
    ask_first: Callable[[Values], "tuple[Form, MultiDict[str, str]] | None"] = lambda command: None
    tabs: Sequence[Tab] = ()
    keeps_draft: bool = False  # what was typed is kept if it is closed
    summary: Callable[[MultiDict[str, str]], str] | None = None  # what the main button would roll, as things are typed
    outro: str = ""  # above the buttons
    paste: Mapping[str, str] | None = None  # if a stat block can stand for it: the query of the import's address
    # Other labels for a button, by its `then` ("" for the main one) and then by the target. An empty label hides it.
    labels_by_target: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    @property
    def keys(self) -> set[str]:
        """The command's fields that this form decides."""
        return {each.part_of or each.name for each in self.fields}

    def command(self, typed: MultiDict[str, str]) -> Values:
        return {"do": self.do, **self.fields_typed(typed)}

    def fields_typed(self, typed: MultiDict[str, str]) -> Values:
        values = {each.name: read_field(each, typed) for each in self.fields}
        if values.get("dice") == SAME_DICE:
            values |= {"dice": None, "same_dice": True}
        built = self.build({name: value for name, value in values.items() if value is not None})
        return {name: value for name, value in built.items() if value is not None}

    def filled(self, command: Mapping[str, Any] | None = None) -> MultiDict[str, str]:
        """Return the values that the form would send untouched: its defaults, or a command's values."""
        values = {each.name: each.default for each in self.fields} if command is None else self.load(dict(command))
        typed: MultiDict[str, str] = MultiDict()
        for each in self.fields:
            _write(each, values.get(each.name), typed)
        return typed

    def prefilled(self, given: MultiDict[str, str]) -> MultiDict[str, str]:
        """Return the defaults, overlaid with what the button that opened the form had already chosen."""
        typed = self.filled()
        for each in self.fields:
            if each.name in given and each.kind != "hidden":
                typed.setlist(each.name, given.getlist(each.name))
        return typed

    def add_stored_choices(self, command: Mapping[str, Any], name: Callable[[str], str]) -> None:
        """Add to each field's choices what a stored command chose, so that sending it untouched changes nothing."""
        filled = self.filled(command)
        for each in self.fields:
            if each.kind in ("chips", "many", "select", "radios"):
                missing = [value for value in filled.getlist(each.name) if value not in dict(each.choices)]
                each.choices = [*each.choices, *((value, name(value)) for value in missing)]

    def locate_error(self, error: FatelogError, typed: MultiDict[str, str]) -> FatelogError:
        """Return the error with the exact input as its field, where several inputs make up one field."""
        inputs = (each.input_at(error, typed) for each in self.fields if error.field in (each.name, each.part_of))
        return Refused(str(error), next(filter(None, inputs), error.field))

    def field_for(self, name: str | None) -> Field | None:
        """Return the field beside which to show an error that names `name`."""
        shown = [each for each in self.fields if each.kind != "hidden"]
        return next((each for each in shown if each.holds(name)), None) or next(
            (each for each in shown if name and each.part_of == name), None
        )


def whole_number(text: str, name: str) -> int:
    if (number := typed_number(text)) is None:
        raise Refused(f"“{text.strip()[:40]}” is not a whole number.", name)
    return number


def _write(each: Field, value: Any, typed: MultiDict[str, str]) -> None:
    if each.kind == "rows":
        for number, row in enumerate(value or ()):
            for column, cell in zip(each.columns, each.row(number), strict=True):
                _write(cell, row.get(column.name, column.default), typed)
    elif each.kind == "dice" and isinstance(value, str) and value != SAME_DICE:
        typed[f"{each.name}_faces"] = value
    elif isinstance(value, list | tuple):
        typed.setlist(each.name, [str(part) for part in value])
    elif value is not None and value is not False:
        typed[each.name] = "on" if value is True else str(value)


def read_field(each: Field, typed: MultiDict[str, str]) -> Any:
    if each.kind == "rows":
        return [row for number in each.row_numbers(typed) if (row := read_row(each, number, typed))]
    if each.kind == "many":
        return typed.getlist(each.name)
    if each.kind == "check":
        return each.name in typed
    text = typed.get(each.name, "").strip().replace("\r\n", "\n")
    if each.kind == "dice" and (faces := typed.get(f"{each.name}_faces", "").strip()):
        if text and text != SAME_DICE:
            raise Refused("Tap a total or type the faces, but not both.", each.name)
        text = faces
    if not text:
        if each.required:
            raise Refused("Choose one." if each.choices and each.kind != "text" else "This is needed.", each.name)
        return None
    return whole_number(text, each.name) if each.kind in ("number", "buttons") else text


def read_row(rows: Field, number: int, typed: MultiDict[str, str]) -> Values:
    """Return a row's values, or none if it was left blank. Only a row that was begun has to be finished."""
    cells = dict(zip((each.name for each in rows.columns), rows.row(number), strict=True))
    read = {name: read_field(replace(cell, required=False), typed) for name, cell in cells.items()}
    values = {name: value for name, value in read.items() if value not in (None, []) and value is not False}
    if all(cells[name].kind in ("hidden", "check") or value == cells[name].default for name, value in values.items()):
        return {}
    for name, cell in cells.items():
        if cell.required and name not in values:
            raise Refused(
                f"This {rows.noun} needs {'its name' if name == 'name' else f'a number for {cell.label}'}.", cell.name
            )
    return values


def titled_choices(values: Iterable[str]) -> list[tuple[str, str]]:
    return [(value, value[:1].upper() + value[1:].replace("_", " ")) for value in values]


def applicable(*fields: Field | Literal[False] | None) -> list[Field]:
    """Return the fields without those that are False or None, or that have nothing to choose from."""
    return [
        each
        for each in fields
        if each
        and (each.kind not in ("chips", "many", "select") or each.required or any(value for value, _ in each.choices))
    ]
