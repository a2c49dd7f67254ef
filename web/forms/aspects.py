"""Forms for aspects and free invokes."""

from web.forms.model import Asking, Field, Form, named, present


def add_aspect(asking: Asking) -> Form:
    gm, holders = asking.seat.gm, [("players", "The players"), ("opposition", "The opposition"), *named(asking.around)]
    fields = present(
        Field("name", "Aspect", required=True),
        Field("on", "On", "select", [("", "The scene"), *asking.zones, *named(asking.around)], asking.given.get("on")),
        gm and Field("free_invokes", "Free invokes", "number", width="half"),
        gm and Field("holder", "Held by", "select", holders, "players", width="half"),
        gm and Field("hidden", "Hide it from the players", "check"),
    )
    return Form(
        "add_aspect",
        "Add an aspect",
        fields,
        "Add",
        build=lambda values: values | ({} if values.get("free_invokes") else {"holder": None}),
    )


def hand_over(asking: Asking) -> Form:
    fighter = asking.fighter()
    tokens: list[tuple[str, str]] = [
        (each.id, each.text) for each in asking.state.aspects.values() if each.free_for(fighter)
    ]
    tokens += [("boost", "A boost")] * bool(fighter.boosts)
    fields = [
        asking.subject(),
        Field(
            "aspect",
            "Free invoke",
            "chips",
            tokens,
            asking.given.get("aspect") or (tokens and tokens[0][0]),
            required=True,
        ),
        Field("to", "To", "chips", named(asking.others(fighter)[::-1]), required=True),
    ]
    return Form(
        "hand_over",
        f"{fighter.name} hands over",
        fields,
        "Hand over",
        "To spend it instead, choose Invoke on an open roll.",
        build=lambda values: (
            values | ({"aspect": None, "boost": True} if values["aspect"] == "boost" else {"boost": False})
        ),
        load=lambda command: {"aspect": "boost"} | command,
    )
