"""Forms for the map, and moving on it."""

from web.forms.model import Asking, Field, Form, present


def map_zone(asking: Asking) -> Form:
    zone = asking.state.fight.zones.get(asking.given.get("zone", "")) if asking.state.fight else None
    others = [each for each in asking.zones if not zone or each[0] != zone.id]
    fields = present(
        Field("name", "Zone", "hidden" if zone else "text", default=zone and zone.name, required=True),
        Field("neighbours", "Next to", "many", others, zone and zone.neighbours),
    )
    return Form("map_zone", zone.name if zone else "Add a zone", fields, "Save" if zone else "Add")


def move(asking: Asking) -> Form:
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
