"""Forms for opening an encounter, and conceding it."""

import typing

import msgspec

from rules.options import ABOUT, PRESET_NAMES, PRESETS, Options
from web.forms.asking import Asking, named
from web.forms.model import Field, Form, Values, present, titled

OPTIONS = "Options"


def _option_fields() -> list[Field]:
    """Drawn from `Options` itself, so a new option needs no form of its own."""
    fields = []
    for name, kind in typing.get_type_hints(Options).items():
        field = Field(
            name, ABOUT[name].title or name, hint=ABOUT[name].description or "", fold=OPTIONS, part_of="options"
        )
        if kind is bool:
            field.kind = "check"
        elif kind is int:
            field.kind = "number"
        elif kind is not str:
            by_preset = len({getattr(preset, name) for preset in PRESETS.values()}) > 1
            field.kind, field.choices = "chips", [("", "As the rules say")] * by_preset + titled(typing.get_args(kind))
        fields.append(field)
    return fields


def open(asking: Asking) -> Form:
    state, options = asking.state, _option_fields()
    usual = {
        each.name: getattr(Options(), each.name) for each in options if ("", "As the rules say") not in each.choices
    }
    roster = [each for each in state.fighters.values() if each.members or not each.nameless]
    party = [each.id for each in roster if each.side == "players"]
    fields = present(
        Field("name", "Name", required=True),
        Field(
            "preset",
            "Rules",
            "radios",
            [(key, name) for key, (name, _) in PRESET_NAMES.items()],
            lines={key: line for key, (_, line) in PRESET_NAMES.items()},
        ),
        Field("conflict", "Conflict", "chips", titled(["physical", "mental"])),
        Field("with", "Who is there", "many", named(roster)),
        *options,
    )

    def build(values: Values) -> Values:
        chosen = {each.name: values.pop(each.name) for each in options if each.name in values}
        if values.get("with") == party:
            del values["with"]
        return values | {"options": {name: value for name, value in chosen.items() if value != usual.get(name)}}

    def load(command: Values) -> Values:
        return (
            usual
            | {"preset": "damage-rolls", "conflict": "physical", "with": party}
            | command
            | dict(command.get("options", {}))
        )

    preset = msgspec.structs.asdict(PRESETS[state.preset])
    last = {name: value for name, value in msgspec.structs.asdict(state.options).items() if value != preset[name]}
    start = load({"name": f"Encounter {len(state.chapters) + 1}", "preset": state.preset, "options": last})
    for field in fields:
        field.default = start.get(field.name)
    return Form("open", "Open an encounter", fields, "Open", build=build, load=load)


def concede(asking: Asking) -> Form:
    terms = Field("terms", "On what terms", hint="Such as: She gets away, but without the ledger")
    intro = "It pays a fate point at the close, and one more for each consequence taken in this fight."
    fighter = asking.fighter()
    paid = fighter.role == "pc" or fighter.side == "opposition"
    return Form("concede", f"{fighter.name} concedes", [asking.subject(), terms], "Concede", intro * paid)
