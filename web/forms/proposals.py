"""The form for a player's change to their own sheet during a fight."""

from dataclasses import replace

from web.forms import roster
from web.forms.context import FormContext
from web.forms.model import Form


def propose(context: FormContext) -> Form:
    form = roster.edit(context, own=True)
    return replace(
        form,
        do="propose",
        submit="Ask the GM",
        intro="During a fight, the GM has to agree to a change.",
        build=lambda values: form.build(values) | {"reworded": None},
    )
