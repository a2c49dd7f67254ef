"""What a form is made of, and how what was typed into it becomes a command."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from werkzeug.datastructures import MultiDict

from events.errors import Refused
from projections.history.ledger import Seat
from projections.history.story import Action
from projections.state import Fighter, OpenRoll, State

Values = dict[str, Any]
Choices = Sequence[tuple[str, str]]
Kind = Literal["text", "note", "number", "check", "chips", "radios", "many", "select", "dice", "hidden", "buttons"]
SAME_DICE = "same"


@dataclass
class Field:
    name: str
    label: str
    kind: Kind = "text"
    choices: Choices = ()
    default: Any = None
    hint: str = ""
    required: bool = False
    fold: str = ""  # the heading that it is tucked under
    width: Literal["full", "half", "third", "small"] = "full"
    part_of: str = ""  # the command's field, where that is not its name
    lines: Mapping[str, str] = field(default_factory=dict)  # what each of the radios means


@dataclass
class Form:
    do: str
    title: str
    fields: list[Field]
    submit: str = "Do it"
    intro: str = ""
    also: Choices = ()  # further submit buttons: each sends its value as `then`
    build: Callable[[Values], Values] = dict  # from the fields' values to the command's
    load: Callable[[Values], Values] = dict  # and back

    @property
    def keys(self) -> set[str]:
        """The command's fields that this form decides."""
        return {each.part_of or each.name for each in self.fields}

    def command(self, typed: MultiDict[str, str]) -> Values:
        values = {each.name: _read(each, typed) for each in self.fields}
        if values.get("dice") == SAME_DICE:
            values |= {"dice": None, "same_dice": True}
        built = self.build({name: value for name, value in values.items() if value is not None})
        return {"do": self.do, **{name: value for name, value in built.items() if value is not None}}

    def filled(self, command: Mapping[str, Any] | None = None) -> MultiDict[str, str]:
        """As the form would be sent untouched: with its defaults, or with a command's values."""
        values = {each.name: each.default for each in self.fields} if command is None else self.load(dict(command))
        typed: MultiDict[str, str] = MultiDict()
        for each in self.fields:
            value = values.get(each.name)
            if each.kind == "dice" and isinstance(value, str) and value != SAME_DICE:
                typed[f"{each.name}_faces"] = value
            elif isinstance(value, list | tuple):
                typed.setlist(each.name, [str(part) for part in value])
            elif value is not None and value is not False:
                typed[each.name] = "on" if value is True else str(value)
        return typed

    def offer(self, command: Mapping[str, Any], name: Callable[[str], str]) -> None:
        """Add to each field's choices what a stored command chose, so that sending it untouched changes nothing."""
        filled = self.filled(command)
        for each in self.fields:
            if each.kind in ("chips", "many", "select"):
                missing = [value for value in filled.getlist(each.name) if value not in dict(each.choices)]
                each.choices = [*each.choices, *((value, name(value)) for value in missing)]

    def field_for(self, name: str | None) -> Field | None:
        """Where to show a refusal that names this field."""
        shown = [each for each in self.fields if each.kind != "hidden"]
        return next((each for each in shown if each.name == name), None) or next(
            (each for each in shown if name and each.part_of == name), None
        )


def whole_number(text: str, name: str) -> int:
    text = text.strip().replace("−", "-").replace("–", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", text):
        raise Refused(f"“{text[:40]}” is not a whole number.", name)
    return int(text)


def _read(each: Field, typed: MultiDict[str, str]) -> Any:
    if each.kind == "many":
        return typed.getlist(each.name)
    if each.kind == "check":
        return each.name in typed
    text = (typed.get(f"{each.name}_faces", "").strip() if each.kind == "dice" else "") or typed.get(
        each.name, ""
    ).strip()
    if not text:
        if each.required:
            raise Refused("Choose one." if each.choices and each.kind != "text" else "This is needed.", each.name)
        return None
    return whole_number(text, each.name) if each.kind in ("number", "buttons") else text


@dataclass
class Asking:
    """What a form's choices are drawn from."""

    state: State  # as the seat sees it
    seat: Seat
    given: Mapping[str, Any] = field(default_factory=dict)  # who, and which roll
    loose: Sequence[Action] = ()  # undone actions whose dice can be used again
    live: bool = True  # False in a correction

    def fighter(self, name: str = "by") -> Fighter:
        if found := self.state.fighter(str(self.given.get(name))):
            return found
        raise Refused("That fighter is no longer here.")

    @property
    def roll(self) -> OpenRoll:
        if found := self.state.open_rolls.get(self.given.get("attack", "")):
            return found
        raise Refused("That roll is no longer open.")

    @property
    def around(self) -> list[Fighter]:
        """Those in the fight, or between fights the whole roster."""
        return (
            [each for each in self.state.lineup if each.active]
            if self.state.fight
            else list(self.state.fighters.values())
        )

    def others(self, fighter: Fighter, allies: bool | None = None) -> list[Fighter]:
        """Opponents first."""
        found = [each for each in self.around if each.id != fighter.id and allies in (None, each.side == fighter.side)]
        return sorted(found, key=lambda each: each.side == fighter.side)

    @property
    def zones(self) -> Choices:
        return [(zone.id, zone.name) for zone in self.state.fight.zones.values()] if self.state.fight else []

    def step(self) -> Field:
        """Keeps a step with the roll that its form was opened for."""
        return Field("attack", "", "hidden", default=self.roll.id)

    def subject(self, name: str = "by") -> Field:
        """Settled by the card that the form was opened from, but open to change in a correction."""
        fighter = self.fighter(name)
        if self.live:
            return Field(name, "Who", "hidden", default=fighter.id)
        return Field(name, "Who", "select", named([fighter, *self.others(fighter)]), fighter.id)


def only_who(asking: Asking, do: str, verb: str, field: str = "by") -> Form:
    return Form(do, f"{asking.fighter(field).name} {verb}", [asking.subject(field)])


def named(fighters: Iterable[Fighter]) -> list[tuple[str, str]]:
    return [(each.id, each.name) for each in fighters]


def titled(values: Iterable[str]) -> list[tuple[str, str]]:
    return [(value, value.replace("_", " ").capitalize()) for value in values]


def present(*fields: Field | Literal[False] | None) -> list[Field]:
    """Leaves out what does not apply, and choices with nothing to choose from."""
    return [
        each
        for each in fields
        if each
        and (each.kind not in ("chips", "many", "select") or each.required or any(value for value, _ in each.choices))
    ]
