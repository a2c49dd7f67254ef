"""The form for starting a contest. A leg is an overcome."""

from web.forms.context import FormContext
from web.forms.model import Field, Form


def start_contest(context: FormContext) -> Form:
    fields = [
        Field("name", "What it is", required=True, hint="Such as: The chase across the roofs"),
        Field("victories", "Victories to win", "number", default=3, required=True, width="half"),
        Field("hidden", "Hide it from the players", "check"),
    ]
    return Form("start_contest", "Start a contest", fields, "Start", load=lambda command: {"victories": 3} | command)
