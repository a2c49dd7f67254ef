"""The fields that choose an encounter's rules, for opening one and for preparing one."""

import typing

from projections.state import State
from rules.options import OPTION_DESCRIPTIONS, PRESET_NAMES, PRESETS, Options, changed_options
from web.forms.model import Field, Values, titled_choices

OPTIONS = "Options"
_BY_PRESET = {name for name in OPTION_DESCRIPTIONS if len({getattr(preset, name) for preset in PRESETS.values()}) > 1}


def _option_field(name: str, kind: object) -> Field:
    field = Field(
        name,
        OPTION_DESCRIPTIONS[name].title or name,
        hint=OPTION_DESCRIPTIONS[name].description or "",
        fold=OPTIONS,
        part_of="options",
    )
    if kind is bool:
        field.kind = "check"
    elif kind is int:
        field.kind = "number"
    elif kind is not str:
        field.kind = "chips"
        by_preset = [("", "As the rules say")] if name in _BY_PRESET else []
        field.choices = by_preset + titled_choices(typing.get_args(kind))
    return field


class RuleFields:
    """The fields for the preset and its options. They are made from `Options`, so a new option needs no form code."""

    def __init__(self) -> None:
        self._options = [_option_field(name, kind) for name, kind in typing.get_type_hints(Options).items()]
        chosen_by_preset = {each.name for each in self._options if "" in dict(each.choices)}
        self._usual = {name: getattr(Options(), name) for name in OPTION_DESCRIPTIONS if name not in chosen_by_preset}

    def fields(self) -> list[Field]:
        names = [(key, name) for key, (name, _) in PRESET_NAMES.items()]
        return [
            Field(
                "preset", "Rules", "radios", names, descriptions={key: line for key, (_, line) in PRESET_NAMES.items()}
            ),
            Field(
                "conflict", "Conflict", "chips", [*titled_choices(["physical", "mental"]), ("none", "None: a scene")]
            ),
            *self._options,
        ]

    def build(self, values: Values) -> Values:
        chosen = {
            name: value
            for name, value in values.items()
            if name in OPTION_DESCRIPTIONS and value != self._usual.get(name)
        }
        return {name: value for name, value in values.items() if name not in OPTION_DESCRIPTIONS} | {"options": chosen}

    def load(self, command: Values) -> Values:
        return (
            self._usual
            | {"preset": "damage-rolls", "conflict": "physical"}
            | command
            | dict(command.get("options", {}))
        )


def last_rules(state: State) -> Values:
    """Return the state's preset and options, as a command would choose them again."""
    return {"preset": state.preset, "options": changed_options(state.preset, state.options)}
