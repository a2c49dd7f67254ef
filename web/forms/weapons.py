"""The form for restocking, which only a correction needs."""

from web.forms.context import FormContext
from web.forms.model import Field, Form, applicable


def restock(context: FormContext) -> Form:
    fighter = context.fighter("fighter")
    limited = [(each.name, each.name) for each in fighter.sheet.weapons if each.uses]
    fields = applicable(context.fighter_field("fighter"), Field("weapon", "Weapon", "chips", [("", "All"), *limited]))
    return Form("restock", f"{fighter.name} restocks", fields, "Restock")
