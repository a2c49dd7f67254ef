"""The form for a stunt with no roll, for corrections. In play, that is one tap on the sheet."""

from projections.queries.stunts import stunt_label
from web.forms.context import FormContext
from web.forms.model import Field, Form


def use_stunt(context: FormContext) -> Form:
    state, fighter = context.state, context.fighter()
    stunts = [(each.name, stunt_label(state, fighter, each)) for each in fighter.sheet.stunts]
    fields = [context.fighter_field(), Field("stunt", "Stunt", "chips", stunts, required=True)]
    return Form("use_stunt", f"{fighter.name} uses a stunt", fields, "Use it")
