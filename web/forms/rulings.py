"""Forms for the GM's word."""

from events import ids
from rules.stress import SLOTS
from web.forms.model import Asking, Field, Form, Values, titled


def _ruling(asking: Asking, do: str, *own: Field) -> Form:
    pool = asking.given.get("fighter") == ids.GM
    subject = Field("fighter", "", "hidden", default=ids.GM) if pool else asking.subject("fighter")
    title = f"The GM’s word on {'the pool' if pool else asking.fighter('fighter').name}"
    return Form(do, title, [subject, *own, Field("reason", "Reason, if you like")], "Rule")


def set_box(asking: Asking) -> Form:
    tracks = asking.fighter("fighter").tracks
    choices = [
        (f"{box} {name}", f"{'Clear' if box in track.marked else 'Mark'} {name} {box}")
        for name, track in tracks.items()
        for box in range(1, track.size + 1)
    ]

    def build(values: Values) -> Values:
        number, _, name = values["box"].partition(" ")
        box = int(number) if number.isdecimal() and len(number) < 4 else 0
        return values | {"track": name, "box": box, "marked": not (name in tracks and box in tracks[name].marked)}

    form = _ruling(asking, "set_box", Field("box", "Box", "chips", choices, required=True))
    form.build, form.load = build, lambda command: command | {"box": f"{command['box']} {command['track']}"}
    return form


def set_slot(asking: Asking) -> Form:
    fighter = asking.fighter("fighter")
    filled = asking.state.consequences(fighter.id)
    slots = [
        (slot, SLOTS[slot].label.capitalize() + (f": {filled[slot].text}" if slot in filled else ""))
        for slot in fighter.slots
    ]
    name = Field("name", "Consequence", hint="Leave it empty to clear the slot.")
    return _ruling(asking, "set_slot", Field("slot", "Slot", "chips", slots, required=True), name)


def set_points(asking: Asking) -> Form:
    now = asking.state.pool if asking.given.get("fighter") == ids.GM else asking.fighter("fighter").points
    return _ruling(asking, "set_points", Field("points", "Fate points", "number", default=now, required=True))


def set_boosts(asking: Asking) -> Form:
    return _ruling(
        asking,
        "set_boosts",
        Field("boosts", "Boosts", "number", default=asking.fighter("fighter").boosts, required=True),
    )


def set_invokes(asking: Asking) -> Form:
    aspects = [(each.id, each.text) for each in asking.state.aspects.values()]
    count = Field("free_invokes", "Free invokes held", "number", default=1, required=True)
    return _ruling(asking, "set_invokes", Field("aspect", "Aspect", "select", aspects, required=True), count)


def set_mob(asking: Asking) -> Form:
    return _ruling(
        asking, "set_mob", Field("size", "Members", "number", default=asking.fighter("fighter").members, required=True)
    )


def set_status(asking: Asking) -> Form:
    choices = titled(["active", "conceded", "taken_out"])
    return _ruling(asking, "set_status", Field("status", "Status", "chips", choices, asking.fighter("fighter").status))


def set_zone(asking: Asking) -> Form:
    return _ruling(
        asking,
        "set_zone",
        Field("zone", "Zone", "chips", [*asking.zones, ("", "Off the map")], asking.fighter("fighter").zone),
    )
