"""Where a fighter can go without a roll."""

from events.ids import ZoneId
from projections.state import Encounter, Fighter


def free_moves(fight: Encounter, fighter: Fighter) -> tuple[ZoneId, ...]:
    """Return the neighbouring zones, or every zone for a fighter who is not on the map yet."""
    return fight.zones[fighter.zone].neighbours if fighter.zone else tuple(fight.zones)
