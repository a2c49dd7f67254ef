"""Forms for beginning a game session, and for naming a consequence that a milestone began to heal."""

from events.errors import Refused
from projections.words import quoted
from web.forms.context import FormContext
from web.forms.model import Field, Form


def new_session(context: FormContext) -> Form:
    intro = "It refreshes fate points, and clears what was due to heal."
    return Form("new_session", f"Begin game session {context.state.clock.session + 1}", [], "Begin it", intro)


def name_recovery(context: FormContext) -> Form:
    fighter, slot = context.fighter("fighter"), context.given.get("slot", "")
    wound = context.state.consequences(fighter.id).get(slot)
    if wound is None:
        raise Refused("That consequence is no longer in play.")
    fields = [
        Field("fighter", "", "hidden", default=fighter.id),
        Field("slot", "", "hidden", default=slot),
        Field("name", "Now that it is on the mend, call it", required=True, hint="Such as: Arm in a Sling"),
    ]
    return Form("name_recovery", f"{fighter.name}’s {quoted(wound.text)}", fields, "Rename it")
