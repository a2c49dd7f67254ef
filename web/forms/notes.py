"""The form for narration."""

from web.forms.context import FormContext
from web.forms.model import Field, Form, applicable


def narrate(context: FormContext) -> Form:
    hidden = context.seat.gm and Field("hidden", "Hide it from the players", "check")
    return Form("narrate", "Narrate", applicable(Field("text", "What happens", "note", required=True), hidden), "Add")
