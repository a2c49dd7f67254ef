"""Forms for the order of turns, and for full defense."""

from web.forms.context import FormContext, fighter_only_form
from web.forms.model import Field, Form


def reorder(context: FormContext) -> Form:
    lineup = [each for each in context.state.lineup if each.role != "object"]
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


def full_defense(context: FormContext) -> Form:
    return fighter_only_form(context, "full_defense", "takes full defense")
