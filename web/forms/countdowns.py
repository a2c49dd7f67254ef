"""Forms for countdowns."""

from events.errors import Refused
from web.forms.context import FormContext
from web.forms.model import Field, Form


def add_countdown(context: FormContext) -> Form:
    return form()


def form() -> Form:
    """Return the form for a new countdown, in play or in a plan."""
    fields = [
        Field("name", "What is coming", required=True, hint="Such as: The hull gives way"),
        Field("boxes", "Boxes", "number", default=4, required=True, width="half"),
        Field("each_exchange", "Mark a box as each exchange begins", "check"),
        Field("lasting", "Keep it after the encounter closes", "check"),
        Field("hidden", "Hide it from the players", "check"),
    ]
    return Form("add_countdown", "Add a countdown", fields, "Add")


def tick(context: FormContext) -> Form:
    running = [(each.id, each.name) for each in context.state.countdowns.values()]
    if not running:
        raise Refused("No countdown is running at this point.")
    fields = [
        Field(
            "countdown", "Countdown", "chips", running, context.given.get("countdown") or running[0][0], required=True
        ),
        Field("change", "Boxes to mark", "number", default=1, required=True, hint="A negative number clears boxes."),
    ]
    return Form("tick", "Mark a countdown", fields, "Mark", load=lambda command: {"change": 1} | command)
