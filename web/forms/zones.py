"""Forms for the map, and moving on it."""

from events.errors import Refused
from rules.skills import folded
from web.forms.context import FormContext
from web.forms.model import Field, Form, Values, applicable


def map_zone(context: FormContext) -> Form:
    zone = context.state.fight.zones.get(context.given.get("zone", "")) if context.state.fight else None
    others = [each for each in context.zones if not zone or each[0] != zone.id]
    fields = applicable(
        zone is not None and Field("zone", "", "hidden", default=zone.id),
        Field("name", "Zone", "hidden" if zone else "text", default=zone and zone.name, required=True),
        Field("neighbours", "Next to", "many", others, zone and zone.neighbours),
    )

    def build(values: Values) -> Values:
        taken = [name for _, name in others if folded(name) == folded(values["name"])]
        if taken and context.live:
            raise Refused(f"{taken[0]} is on the map already. Tap its name there to change its links.", "name")
        return values | {"zone": None}

    return Form("map_zone", zone.name if zone else "Add a zone", fields, "Save" if zone else "Add", build=build)


def move(context: FormContext) -> Form:
    fighter = context.fighter()
    zones = [each for each in context.zones if each[0] != fighter.zone]
    fields = [context.fighter_field(), Field("zone", "To", "chips", zones, required=True)]
    return Form(
        "move",
        f"{fighter.name} moves",
        fields,
        "Move",
        "The next zone is free. Further, or when opposed, it is an overcome.",
    )
