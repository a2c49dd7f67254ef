"""The form for narration."""

from web.forms.context import FormContext, fighter_choices
from web.forms.model import Field, Form, applicable


def narrate(context: FormContext) -> Form:
    own = (each for each in context.state.fighters.values() if context.seat.holds(each.id))
    fields = applicable(
        Field("text", "What happens", "note", required=True),
        Field("as", "Spoken by", "select", [("", "Nobody: it is narration"), *fighter_choices(own)]),
        context.seat.gm and Field("hidden", "Hide it from the players", "check"),
    )
    return Form("narrate", "Narrate", fields, "Add")
