"""Forms for the encounter, its map and its aspects."""

import typing

import msgspec

from rules.options import ABOUT, PRESET_NAMES, PRESETS, Options
from web.forms.model import Asking, Field, Form, Values, named, present, titled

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


def open_encounter(asking: Asking) -> Form:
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


def add_aspect(asking: Asking) -> Form:
    gm, holders = asking.seat.gm, [("players", "The players"), ("opposition", "The opposition"), *named(asking.around)]
    fields = present(
        Field("name", "Aspect", required=True),
        Field("on", "On", "select", [("", "The scene"), *asking.zones, *named(asking.around)], asking.given.get("on")),
        gm and Field("free_invokes", "Free invokes", "number", width="half"),
        gm and Field("holder", "Held by", "select", holders, "players", width="half"),
        gm and Field("hidden", "Hide it from the players", "check"),
    )
    return Form(
        "add_aspect",
        "Add an aspect",
        fields,
        "Add",
        build=lambda values: values | ({} if values.get("free_invokes") else {"holder": None}),
    )


def hand_over(asking: Asking) -> Form:
    fighter = asking.fighter()
    tokens = [(each.id, each.text) for each in asking.state.aspects.values() if each.free_for(fighter)]
    tokens += [("boost", "A boost")] * bool(fighter.boosts)
    fields = [
        asking.subject(),
        Field(
            "aspect",
            "Free invoke",
            "chips",
            tokens,
            asking.given.get("aspect") or (tokens and tokens[0][0]),
            required=True,
        ),
        Field("to", "To", "chips", named(asking.others(fighter)[::-1]), required=True),
    ]
    return Form(
        "hand_over",
        f"{fighter.name} hands over",
        fields,
        "Hand over",
        "To spend it instead, choose Invoke on an open roll.",
        build=lambda values: (
            values | ({"aspect": None, "boost": True} if values["aspect"] == "boost" else {"boost": False})
        ),
        load=lambda command: {"aspect": "boost"} | command,
    )


def compel(asking: Asking) -> Form:
    fighter = asking.fighter("fighter")
    aspects = [
        (each.id, each.text)
        for each in asking.state.aspects.values()
        if each.fighter == fighter.id or each.sort == "situation"
    ]
    fields = [
        asking.subject("fighter"),
        Field("aspect", "Aspect", "chips", aspects, aspects[0][0] if aspects else None, required=True),
        Field("text", "The complication"),
        Field(
            "accept", "Answer", "chips", [("yes", "Accepts, and gains a point"), ("no", "Refuses, and pays one")], "yes"
        ),
    ]
    return Form(
        "compel",
        f"Compel {fighter.name}",
        fields,
        "Compel",
        build=lambda values: values | {"accept": values.get("accept") != "no"},
        load=lambda command: command | {"accept": "yes" if command.get("accept", True) else "no"},
    )


def narrate(asking: Asking) -> Form:
    hidden = asking.seat.gm and Field("hidden", "Hide it from the players", "check")
    return Form("narrate", "Narrate", present(Field("text", "What happens", "note", required=True), hidden), "Add")


def map_zone(asking: Asking) -> Form:
    zone = asking.state.fight.zones.get(str(asking.given.get("zone"))) if asking.state.fight else None
    others = [each for each in asking.zones if not zone or each[0] != zone.id]
    fields = present(
        Field("name", "Zone", "hidden" if zone else "text", default=zone and zone.name, required=True),
        Field("neighbours", "Next to", "many", others, zone and zone.neighbours),
    )
    return Form("map_zone", zone.name if zone else "Add a zone", fields, "Save" if zone else "Add")


def move(asking: Asking) -> Form:
    fighter = asking.fighter()
    zones = [each for each in asking.zones if each[0] != fighter.zone]
    fields = [asking.subject(), Field("zone", "To", "chips", zones, required=True)]
    return Form(
        "move",
        f"{fighter.name} moves",
        fields,
        "Move",
        "The next zone is free. Further, or when opposed, it is an overcome.",
    )


def reorder(asking: Asking) -> Form:
    lineup = asking.state.lineup
    fields = [
        Field(each.id, each.name, "number", default=place, required=True, width="third", part_of="order")
        for place, each in enumerate(lineup, 1)
    ]
    before = {each.id: place for place, each in enumerate(lineup, 1)}
    return Form(
        "reorder",
        "Change the order",
        fields,
        "Save",
        "Number each fighter. The lowest goes first.",
        # On a tie, the one whose number was changed takes the place.
        build=lambda values: {"order": sorted(values, key=lambda key: (values[key], values[key] - before[key]))},
        load=lambda command: before | {key: place for place, key in enumerate(command["order"], 1)},
    )


FORMS = {"open": open_encounter} | {
    form.__name__: form for form in (add_aspect, hand_over, compel, narrate, map_zone, move, reorder)
}
