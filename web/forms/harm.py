"""The form for absorbing a hit."""

from events.errors import Refused
from projections.fighter import Fighter
from projections.open_rolls import OpenTask
from projections.queries.harm import defender, replaceable_aspects
from projections.state import State
from rules.slots import SLOTS, slot_title
from web.forms.context import FormContext
from web.forms.model import Field, Form, Values, applicable


def absorb(context: FormContext) -> Form:
    state, roll = context.state, context.roll
    if isinstance(roll, OpenTask):
        raise Refused("That roll deals no damage.")
    target = state.fighters[roll.target]
    free = defender(state, target, roll.harm).slots
    worded = context.given.get("consequences") or {}
    texts = {
        slot: Field(
            slot if slot in SLOTS else f"condition {slot}",
            f"{slot_title(slot)} consequence ({about.absorbs})",
            width="half",
            part_of="consequences",
        )
        for slot, about in free.items()
        if slot in SLOTS or (not context.live and worded.get(slot))
    }
    ready = [(slot, f"{about.default_name} ({about.absorbs})") for slot, about in free.items() if about.default_name]
    fields = applicable(
        context.roll_field(),
        Field("take", "Take", "many", ready, part_of="consequences"),
        *texts.values(),
        "extreme" in free and replaces_field(state, target),
        state.options.shields == "choice"
        and Field("track", "Mark", "chips", [("", "The shield"), ("physical", "The body")]),
        Field("taken_out", "Taken out", "check"),
        context.live and Field("seen", "", "number", default=roll.damage),
    )

    def build(values: Values) -> Values:
        ticked = dict.fromkeys(values.pop("take", ()), "")
        named = {slot: values.pop(each.name) for slot, each in texts.items() if each.name in values}
        return values | {"consequences": ticked | named}

    def load(command: Values) -> Values:
        taken = command.get("consequences", {})
        named = {texts[slot].name: text for slot, text in taken.items() if text and slot in texts}
        return command | named | {"take": [slot for slot, text in taken.items() if not text]}

    intro = "Name each consequence taken. What is left marks a box."
    return Form("absorb", f"{target.name} absorbs {roll.damage}", fields, "Absorb", intro, build=build, load=load)


def replaces_field(state: State, fighter: Fighter) -> Field:
    choices = [("", "None: it is added"), *((each.id, each.text) for each in replaceable_aspects(state, fighter))]
    return Field("replaces", "The aspect that an extreme one replaces", "select", choices)
