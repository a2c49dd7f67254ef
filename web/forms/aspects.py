"""Forms for aspects and free invokes."""

from projections.fighter import Fighter
from projections.queries.roster import on_stage
from web.forms.context import FormContext, fighter_choices
from web.forms.model import Choices, Field, Form, Values, applicable


def add_aspect(context: FormContext) -> Form:
    people = fighter_choices(context.fighters_at_hand)
    # With nothing open there is no scene for it to belong to.
    lasting = context.live and (context.state.fight is None or "lasting" in context.given)
    return form([*context.zones, *people], people, context.seat.gm, context.given.get("on"), lasting)


def form(places: Choices, people: Choices, gm: bool, on: str | None = None, lasting: bool = False) -> Form:
    """Return the form for a new aspect, in play or in a plan."""
    holders = [("players", "The players"), ("opposition", "The opposition"), *people]
    fields = applicable(
        Field("name", "Aspect", required=True),
        Field("on", "On", "select", [("", "The scene"), *places], on),
        gm and Field("free_invokes", "Free invokes", "number", width="half"),
        gm and Field("holder", "Held by", "select", holders, "players", width="half"),
        gm and Field("lasting", "Keep it from scene to scene, as the campaign’s own", "check", default=lasting),
        gm and Field("hidden", "Hide it from the players", "check"),
    )
    return Form(
        "add_aspect",
        "Add an aspect",
        fields,
        "Add",
        build=lambda values: values | ({} if values.get("free_invokes") else {"holder": None}),
    )


def hand_over(context: FormContext) -> Form:
    fighter = context.fighter()
    here = {None, *(each.id for each in on_stage(context.state))}
    tokens: list[tuple[str, str]] = [
        (each.id, each.text)
        for each in context.state.aspects.values()
        if each.free_for(fighter) and each.fighter in here
    ]
    tokens += boost_choices(fighter)
    fields = [
        context.fighter_field(),
        Field("boost_name", "", "hidden"),
        Field(
            "aspect",
            "Free invoke",
            "chips",
            tokens,
            context.given.get("aspect") or (tokens and tokens[0][0]),
            required=True,
        ),
        Field("to", "To", "chips", fighter_choices(context.others(fighter)[::-1]), required=True),
    ]
    return Form(
        "hand_over",
        f"{fighter.name} hands over",
        fields,
        "Hand over",
        "To spend it instead, choose Invoke on an open roll.",
        build=with_boost,
        load=as_token,
    )


def name_boost(context: FormContext) -> Form:
    fields = [context.fighter_field(), Field("name", "Call it", required=True, hint="Such as: Off Balance")]
    return Form("name_boost", f"Name {context.fighter().name}’s boost", fields, "Name it")


def boost_choices(fighter: Fighter) -> list[tuple[str, str]]:
    """Return a fighter's boosts as choices that can be listed among aspects' ids."""
    plain = [("boost", "A boost")] if fighter.boosts > len(fighter.boost_names) else []
    return [*plain, *((f"boost {name}", name) for name in dict.fromkeys(fighter.boost_names))]


def with_boost(values: Values) -> Values:
    """Turn a boost that was chosen in the `aspect` field into the command's `boost` and `boost_name`."""
    word, _, name = values.get("aspect", "").partition(" ")
    return values | (
        {"aspect": None, "boost": True, "boost_name": name or None}
        if word == "boost"
        else {"boost": False, "boost_name": None}
    )


def as_token(command: Values) -> Values:
    """Reverse `with_boost`, to fill the form from a command."""
    return {"aspect": f"boost {command.get('boost_name', '')}".strip()} | command
