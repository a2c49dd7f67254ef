"""Forms for compels and fate points."""

from events import ids
from projections.queries.points import compellable
from web.forms.context import FormContext, fighter_choices
from web.forms.model import Field, Form


def compel(context: FormContext) -> Form:
    fighter = context.fighter("fighter")
    aspects = [(each.id, each.text) for each in compellable(context.state, fighter)]
    fields = [
        context.fighter_field("fighter"),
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


def fate_point(context: FormContext) -> Form:
    holders = [*fighter_choices(context.state.fighters.values()), (ids.GM, "The GM’s pool")]
    fields = [
        Field("fighter", "Who", "select", holders, context.given.get("fighter")),
        Field("change", "Change", "number", default=-1, required=True),
    ]
    return Form("fate_point", "A fate point", fields, "Change")
