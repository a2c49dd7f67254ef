"""Forms for the map, and moving on it."""

from events.errors import Refused
from rules.skills import folded
from web.forms.context import FormContext
from web.forms.model import Field, Form, Values, present


def map_zone(asking: FormContext) -> Form:
    zone = asking.state.fight.zones.get(asking.given.get("zone", "")) if asking.state.fight else None
    others = [each for each in asking.zones if not zone or each[0] != zone.id]
    fields = present(
        zone is not None and Field("zone", "", "hidden", default=zone.id),
        Field("name", "Zone", "hidden" if zone else "text", default=zone and zone.name, required=True),
        Field("neighbours", "Next to", "many", others, zone and zone.neighbours),
    )

    def build(values: Values) -> Values:
        taken = [name for _, name in others if folded(name) == folded(values["name"])]
        if taken and asking.live:
            raise Refused(f"{taken[0]} is on the map already. Tap its name there to change its links.", "name")
        return values | {"zone": None}

    return Form("map_zone", zone.name if zone else "Add a zone", fields, "Save" if zone else "Add", build=build)


def move(asking: FormContext) -> Form:
    fighter = asking.fighter()
    zones = [each for each in asking.zones if each[0] != fighter.zone]
    fields = [asking.subject(), Field("zone", "To", "chips", zones, required=True)]
    return Form(
        "move",
        f"{fighter.name} moves",
        fields,
        "Move",
        "The next zone is free. Further, or when opposed, it is an overcome.",
    )
