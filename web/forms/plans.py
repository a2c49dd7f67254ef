"""The form for starting a prepared encounter."""

from projections.words import quoted
from web.forms.context import FormContext
from web.forms.encounter import closing_field, party_field, session_field
from web.forms.model import Field, Form, Values, applicable


def start(context: FormContext) -> Form:
    name, fight, party = context.given.get("prepared", ""), context.state.fight, party_field(context)
    fields = applicable(
        Field("prepared", "", "hidden", default=name),
        closing_field(context),
        "to_table" in context.given and Field("to_table", "", "hidden", default="yes"),
        bool(context.state.encounters) and session_field(context),
        party,
    )

    def build(values: Values) -> Values:
        return (
            values
            | {"closing": None, "to_table": None}
            | ({"with": None} if values.get("with") == party.default else {})
        )

    intro = f"{quoted(fight.name)} is still open, and will be closed first. " if fight else ""
    submit = "Close that, and start" if fight else "Start"
    return Form("start", f"Start {quoted(name)}", fields, submit, f"{intro}One undo takes it all back.", build=build)
