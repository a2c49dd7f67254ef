"""The form for absorbing a hit."""

from events.errors import Refused
from projections.queries.harm import defender
from projections.state import OpenTask
from rules.stress import SLOTS
from web.forms.model import Asking, Field, Form, present


def absorb(asking: Asking) -> Form:
    state, roll = asking.state, asking.roll
    if isinstance(roll, OpenTask):
        raise Refused("That roll deals no damage.")
    target = state.fighters[roll.target]
    free = () if target.nameless else defender(state, target, roll.harm).slots
    slots = [
        Field(
            slot,
            f"{SLOTS[slot].label.capitalize()} consequence ({SLOTS[slot].absorbs})",
            width="half",
            part_of="consequences",
        )
        for slot in free
    ]
    fields = present(
        asking.step(),
        *slots,
        state.options.shields == "choice"
        and Field("track", "Mark", "chips", [("", "The shield"), ("physical", "The body")]),
        Field("taken_out", "Taken out", "check"),
        asking.live and Field("seen", "", "number", default=roll.damage),
    )
    return Form(
        "absorb",
        f"{target.name} absorbs {roll.damage}",
        fields,
        "Absorb",
        "Name each consequence taken. What is left marks a box.",
        build=lambda values: {"consequences": {slot: values.pop(slot) for slot in free if slot in values}} | values,
        load=lambda command: command | command.get("consequences", {}),
    )
