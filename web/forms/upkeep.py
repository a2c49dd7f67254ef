"""Forms for mobs and for the GM's word."""

from collections.abc import Callable

from events import ids
from rules.stress import SLOTS
from web.forms.model import Asking, Field, Form, Values, named, titled


def split_mob(asking: Asking) -> Form:
    mob = asking.fighter("fighter")
    size = Field("size", "How many break away", "number", default=max(1, mob.members // 2), required=True)
    return Form("split_mob", f"Split {mob.name}", [asking.subject("fighter"), size], "Split")


def merge_mobs(asking: Asking) -> Form:
    mob = asking.fighter("fighter")
    like = [each for each in asking.others(mob, allies=True) if each.quality == mob.quality]
    into = Field("into", "Into", "chips", named(like), like[0].id if like else None, required=True)
    return Form("merge_mobs", f"Merge {mob.name}", [asking.subject("fighter"), into], "Merge")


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


def fate_point(asking: Asking) -> Form:
    holders = [*named(asking.state.fighters.values()), (ids.GM, "The GM’s pool")]
    fields = [
        Field("fighter", "Who", "select", holders, asking.given.get("fighter")),
        Field("change", "Change", "number", default=-1, required=True),
    ]
    return Form("fate_point", "A fate point", fields, "Change")


def _only_who(do: str, verb: str, field: str) -> Callable[[Asking], Form]:
    return lambda asking: Form(do, f"{asking.fighter(field).name} {verb}", [asking.subject(field)])


_WHO = [
    ("full_defense", "takes full defense", "by"),
    ("concede", "concedes", "by"),
    ("recover_armor", "recovers armor", "by"),
    ("leave", "leaves", "fighter"),
]
FORMS = {do: _only_who(do, verb, field) for do, verb, field in _WHO} | {
    form.__name__: form
    for form in (
        split_mob,
        merge_mobs,
        set_box,
        set_slot,
        set_points,
        set_boosts,
        set_invokes,
        set_mob,
        set_status,
        set_zone,
        fate_point,
    )
}
