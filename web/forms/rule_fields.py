"""The fields that choose an encounter's rules, for opening one and for preparing one."""

import typing
from dataclasses import replace

import msgspec

from commands.request.json_input import convert, load_json
from projections.history.ledger import Ledger
from projections.queries.rule_sets import SAVED, rule_choices
from projections.state import State
from rules.options import OPTION_DESCRIPTIONS, PRESETS, Options
from rules.presets import DEFAULT_PRESET, PRESET_NAMES
from rules.rule_sets import RuleSet
from rules.skills import folded
from web.forms.model import Field, Values, titled_choices

OPTIONS = "Options"
_RULES = ("preset", "rules", "options")  # a command's fields
_LABELS = {
    "roll": "Damage roll", "higher": "The higher", "rating": "Add ratings", "ceiling": "Armor is a ceiling",
    "mark_one": "One box", "fill": "And all below", "points": "One-point boxes", "check_two": "Up to two boxes",
}  # fmt: skip


def _option_field(name: str, kind: object) -> Field:
    about = OPTION_DESCRIPTIONS[name]
    field = Field(name, about.title or name, hint=about.description or "", fold=OPTIONS, part_of="options")
    if kind is bool:
        field.kind = "check"
    elif kind is int:
        field.kind = "number"
    elif typing.get_origin(kind) is typing.Literal:
        varies = len({getattr(preset, name) for preset in PRESETS.values()}) > 1
        field.kind, field.choices = "chips", [("", "As the preset says")] if varies else []
        field.choices = [
            *field.choices,
            *((key, _LABELS.get(key, label)) for key, label in titled_choices(typing.get_args(kind))),
        ]
    return field


def option_fields() -> list[Field]:
    """Return a field for each option but the lists and tables. They come from `Options`, so a new one needs no code."""
    kinds = typing.get_type_hints(Options).items()
    return [_option_field(name, kind) for name, kind in kinds if typing.get_origin(kind) not in (tuple, dict)]


# What each field holds while it changes nothing.
UNCHANGED = {each.name: None if "" in dict(each.choices) else getattr(Options(), each.name) for each in option_fields()}


def typed_options(values: Values) -> Values:
    return {name: value for name, value in values.items() if name in UNCHANGED and value != UNCHANGED[name]}


class RuleFields:
    """The choice of a saved set, or of a preset and its options.

    What the fields cannot show, such as a table of shields, is carried along for as long as the choice stays the same.
    """

    def __init__(self, ledger: Ledger, stored: bool = False) -> None:
        """With `stored`, it is for an `open` in the log, where no preset means the default and never the usual set."""
        self._ledger, self._stored = ledger, stored

    def fields(self) -> list[Field]:
        choices = rule_choices(self._ledger)
        names = [(key, each.title) for key, each in choices.items()]
        lines = {key: self._description(each) for key, each in choices.items()}
        with_preset = ("preset", "|".join(PRESETS))
        return [
            Field("preset", "Rules", "radios", names, descriptions=lines),
            Field("carried", "", "hidden", part_of="rules"),
            Field(
                "conflict", "Conflict", "chips", [*titled_choices(["physical", "mental"]), ("none", "None: a scene")]
            ),
            *(replace(each, shown_if=with_preset) for each in option_fields()),
        ]

    def _description(self, rules: RuleSet) -> str:
        name, line = PRESET_NAMES[rules.preset]
        usual = "The usual rules" if rules == self._ledger.usual_rules else "Your own"
        return f"{usual}, based on {name}." if rules.name else line

    def build(self, values: Values) -> Values:
        choice = values.get("preset", DEFAULT_PRESET)
        carried = convert(load_json(values.get("carried", "{}")), dict[str, Values]).get(choice, {})
        rest = {name: value for name, value in values.items() if name not in (*UNCHANGED, *_RULES, "carried")}
        if choice.startswith(SAVED):
            return rest | {"rules": choice.removeprefix(SAVED), "options": {}} | carried
        preset = carried.get("preset", choice) if self._stored else choice
        return rest | {"preset": preset, "options": typed_options(values) | convert(carried.get("options", {}), Values)}

    def load(self, command: Values) -> Values:
        own, usual = {name: command[name] for name in _RULES if command.get(name)}, self._ledger.usual_rules
        name = own.get("rules") or (usual.name if usual and not self._stored and "preset" not in own else None)
        start = UNCHANGED | {"conflict": "physical"} | command
        if name:
            saved = self._ledger.rule_sets.get(folded(name))
            choice, carried = SAVED + (saved.name if saved else name), own
        else:
            options, choice = own.get("options", {}), own.get("preset", DEFAULT_PRESET)
            start |= options
            unshown = {key: value for key, value in options.items() if key not in UNCHANGED}
            carried = {"preset": own.get("preset"), "options": unshown}
        return start | {"preset": choice, "carried": msgspec.json.encode({choice: carried}).decode()}


def likely_rules(state: State, ledger: Ledger) -> Values:
    """Return the campaign's usual rules or else the last encounter's, as a command would choose them."""
    rules = ledger.usual_rules or state.rule_set
    return (
        {"rules": rules.name}
        if folded(rules.name) in ledger.rule_sets
        else {"preset": rules.preset, "options": rules.changes}
    )
