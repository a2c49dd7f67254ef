"""The form for narration."""

from web.forms.context import FormContext
from web.forms.model import Field, Form, present


def narrate(asking: FormContext) -> Form:
    hidden = asking.seat.gm and Field("hidden", "Hide it from the players", "check")
    return Form("narrate", "Narrate", present(Field("text", "What happens", "note", required=True), hidden), "Add")
