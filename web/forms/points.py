"""Forms for compels and fate points."""

from events import ids
from projections.fighter import Fighter
from projections.queries.points import compellable
from web.forms.context import FormContext, fighter_choices
from web.forms.model import Field, Form, Tab


def _compel_fields(context: FormContext, fighter: Fighter) -> list[Field]:
    aspects = [(each.id, each.text) for each in compellable(context.state, fighter)]
    return [
        context.fighter_field("fighter"),
        Field("aspect", "Aspect", "chips", aspects, aspects[0][0] if aspects else None, required=True),
        Field("text", "The complication"),
    ]


def _compel_tabs(context: FormContext, fighter: Fighter, do: str) -> list[Tab]:
    query = {"fighter": fighter.id, "aspect": context.given.get("aspect", "")}
    ways = {"offer_compel": "Offer it", "compel": "Record their answer"} if context.seat.gm and context.live else {}
    return [
        Tab(label, way, {name: value for name, value in query.items() if value}, way == do)
        for way, label in ways.items()
    ]


def offer_compel(context: FormContext) -> Form:
    fighter, seat = context.fighter("fighter"), context.seat
    if seat.gm:
        intro, submit = f"{fighter.name} gains a fate point by accepting, or pays one to refuse.", "Offer the compel"
    elif seat.holds(fighter.id):
        intro, submit = "If the GM agrees, you gain a fate point. If not, it costs nothing.", "Propose it to the GM"
    else:
        intro, submit = "It costs you a fate point, which comes back if you withdraw it.", "Pay a point, and offer it"
    fields, tabs = _compel_fields(context, fighter), _compel_tabs(context, fighter, "offer_compel")
    return Form("offer_compel", f"Compel {fighter.name}", fields, submit, intro, tabs=tabs)


def compel(context: FormContext) -> Form:
    fighter = context.fighter("fighter")
    fields = [
        *_compel_fields(context, fighter),
        Field(
            "accept", "Answer", "chips", [("yes", "Accepts, and gains a point"), ("no", "Refuses, and pays one")], "yes"
        ),
    ]
    return Form(
        "compel",
        f"Compel {fighter.name}",
        fields,
        "Compel",
        build=lambda values: values | {"accept": values.get("accept") != "no"},
        load=lambda command: command | {"accept": "yes" if command.get("accept", True) else "no"},
        tabs=_compel_tabs(context, fighter, "compel"),
    )


def fate_point(context: FormContext) -> Form:
    holders = [*fighter_choices(context.state.fighters.values()), (ids.GM, "The GM’s pool")]
    fields = [
        Field("fighter", "Who", "select", holders, context.given.get("fighter")),
        Field("change", "Change", "number", default=-1, required=True),
    ]
    return Form("fate_point", "A fate point", fields, "Change")
