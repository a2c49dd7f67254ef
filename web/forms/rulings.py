"""Forms for rulings, in which the GM sets a value directly."""

from events import ids
from rules.slots import slot_title
from web.forms.context import FormContext
from web.forms.model import Field, Form, Values, titled_choices, whole_number


def _ruling(context: FormContext, do: str, *own: Field) -> Form:
    pool = context.given.get("fighter") == ids.GM
    subject = Field("fighter", "", "hidden", default=ids.GM) if pool else context.fighter_field("fighter")
    title = f"The GM’s word on {'the pool' if pool else context.fighter('fighter').name}"
    return Form(do, title, [subject, *own, Field("reason", "Reason, if you like")], "Rule")


def set_box(context: FormContext) -> Form:
    """Return the form for a box. Each choice says whether it marks or clears, so one from a stale page does no harm."""
    choices = [
        (f"{(verb := 'Clear' if box in track.marked else 'Mark')} {box} {name}", f"{verb} {name} {box}")
        for name, track in context.fighter("fighter").tracks.items()
        for box in range(1, track.size + 1)
    ]

    def build(values: Values) -> Values:
        verb, _, which = values["box"].partition(" ")
        number, _, name = which.partition(" ")
        return values | {"track": name, "box": whole_number(number, "box"), "marked": verb == "Mark"}

    def load(command: Values) -> Values:
        return command | {"box": f"{'Mark' if command['marked'] else 'Clear'} {command['box']} {command['track']}"}

    form = _ruling(context, "set_box", Field("box", "Box", "chips", choices, required=True))
    form.build, form.load = build, load
    return form


def set_slot(context: FormContext) -> Form:
    """Return the form for a slot. It starts with the present wording, so sending it untouched changes nothing."""
    fighter = context.fighter("fighter")
    filled = {slot: each.text for slot, each in context.state.consequences(fighter.id).items()}
    texts = {slot: filled.get(slot, about.default_name) for slot, about in fighter.slot_table.items()}
    slots = [(slot, slot_title(slot) + (f": {filled[slot]}" if slot in filled else "")) for slot in texts]
    chosen = context.given.get("slot") or next(iter(filled), None)
    sets = {slot: {"name": text} for slot, text in texts.items()}
    return _ruling(
        context,
        "set_slot",
        Field("slot", "Slot", "chips", slots, chosen, required=True, sets=sets),
        Field("name", "Consequence", default=texts.get(chosen or ""), hint="Leave it empty to clear the slot."),
    )


def set_points(context: FormContext) -> Form:
    now = context.state.pool if context.given.get("fighter") == ids.GM else context.fighter("fighter").points
    return _ruling(context, "set_points", Field("points", "Fate points", "number", default=now, required=True))


def set_boosts(context: FormContext) -> Form:
    return _ruling(
        context,
        "set_boosts",
        Field("boosts", "Boosts", "number", default=context.fighter("fighter").boosts, required=True),
    )


def set_invokes(context: FormContext) -> Form:
    fighter = context.fighter("fighter")
    aspects = sorted(context.state.aspects.values(), key=lambda each: not each.free_for(fighter))
    held: dict[str, Values] = {each.id: {"free_invokes": each.free_for(fighter)} for each in aspects}
    now = aspects[0].free_for(fighter) if aspects else 0
    return _ruling(
        context,
        "set_invokes",
        Field("aspect", "Aspect", "select", [(each.id, each.text) for each in aspects], required=True, sets=held),
        Field("free_invokes", "Free invokes held", "number", default=now, required=True),
    )


def set_mob(context: FormContext) -> Form:
    return _ruling(
        context,
        "set_mob",
        Field("size", "Members", "number", default=context.fighter("fighter").members, required=True),
    )


def set_status(context: FormContext) -> Form:
    choices = titled_choices(["active", "conceded", "taken_out"])
    return _ruling(
        context, "set_status", Field("status", "Status", "chips", choices, context.fighter("fighter").status)
    )


def set_zone(context: FormContext) -> Form:
    return _ruling(
        context,
        "set_zone",
        Field("zone", "Zone", "chips", [*context.zones, ("", "Off the map")], context.fighter("fighter").zone),
    )
