"""Where a fighter can go without a roll, how far apart zones are, and which vehicles can be boarded."""

from events.ids import ZoneId
from projections.fighter import Fighter
from projections.state import Encounter, State


def free_moves(fight: Encounter, fighter: Fighter) -> tuple[ZoneId, ...]:
    """Return the neighbouring zones, or every zone for a fighter who is not on the map yet."""
    return fight.zones[fighter.zone].neighbours if fighter.zone else tuple(fight.zones)


def distance(fight: Encounter, start: ZoneId, end: ZoneId) -> int | None:
    """Return the fewest moves from one zone to another, or None if no way leads there."""
    reached, edge, moves = {start}, {start}, 0
    while edge and end not in edge:
        edge = {other for zone in edge for other in fight.zones[zone].neighbours} - reached
        reached |= edge
        moves += 1
    return moves if edge else None


def whereabouts(state: State, seen_from: Fighter, other: Fighter) -> str:
    """Say which zone someone is in, and how far off that is."""
    if not (state.fight and other.zone):
        return ""
    name = state.fight.zones[other.zone].name
    if not seen_from.zone:
        return name
    away = distance(state.fight, seen_from.zone, other.zone)
    return f"{name}, {'here' if away == 0 else f'{away} away' if away else 'cut off'}"


def active_crew(state: State, vehicle: Fighter) -> list[Fighter]:
    """Return those of a crew who are still in the fight, and so can drive it."""
    return [each for each in state.lineup if each.id in vehicle.crew and each.active] if vehicle.crew else []


def is_held_against(state: State, vehicle: Fighter, fighter: Fighter) -> bool:
    return any(each.side != fighter.side for each in active_crew(state, vehicle))


def boarding_blocker(fighter: Fighter, vehicle: Fighter) -> str | None:
    """Return why this fighter cannot board, or None if they can."""
    if vehicle.role != "object":
        return f"{vehicle.name} is no vehicle. Only an object can be boarded."
    if not fighter.combatant:
        return "A hazard or an object cannot be among a crew."
    if fighter.id in vehicle.crew:
        return f"{fighter.name} is already aboard {vehicle.name}."
    if fighter.zone and vehicle.zone and fighter.zone != vehicle.zone:
        return f"{fighter.name} must be in the same zone as {vehicle.name} to board it."
    return None


def boardable(state: State, fighter: Fighter) -> list[Fighter]:
    """Return the vehicles to offer a fighter: those within reach that the other side is not crewing."""
    if not (state.fight and state.fight.objects and fighter.active and state.is_fighting(fighter.id)):
        return []
    objects = (state.fighters[each] for each in state.fight.objects)
    near = (each for each in objects if each.active and not boarding_blocker(fighter, each))
    return [each for each in near if not is_held_against(state, each, fighter)]
