"""The map, and moving on it, on foot or aboard a vehicle."""

from commands.decide.context import Context
from events import ids
from events.commands.zones import BoardVehicle, Dismount, MapZone, Move, RemoveZone, RenameZone
from events.errors import Refused
from events.ids import FighterId, ZoneId
from events.story.aspects import AspectRemoved
from events.story.roster import Boarded, Dismounted
from events.story.zones import FighterMoved, ZoneMapped, ZoneRemoved
from projections.fighter import Fighter
from projections.queries.roster import vehicles_of
from projections.queries.zones import boarding_blocker, free_moves
from projections.words import either
from rules.skills import folded

MAX_ZONES = 100


def map_zone(context: Context, command: MapZone) -> None:
    """Add a zone, or give the one of that name new neighbours."""
    zones = context.fight.zones
    zone = next(
        (key for key, each in zones.items() if folded(each.name) == folded(command.name)), ids.zone(context.action)
    )
    if zone not in zones and len(zones) >= MAX_ZONES:
        raise Refused(f"An encounter holds at most {MAX_ZONES} zones.")
    neighbours = tuple(context.zone(each).id for each in command.neighbours if each != zone)
    context.emit(ZoneMapped(zone, command.name, neighbours))


def rename_zone(context: Context, command: RenameZone) -> None:
    zone = context.zone(command.zone)
    others = (each for each in context.fight.zones.values() if each.id != zone.id)
    if taken := next((each for each in others if folded(each.name) == folded(command.name)), None):
        raise Refused(f"{taken.name} is on the map already.", "name")
    if command.name != zone.name:
        context.emit(ZoneMapped(zone.id, command.name, zone.neighbours, zone.name))


def remove_zone(context: Context, command: RemoveZone) -> None:
    state, zone = context.state, context.zone(command.zone)
    context.emit(*(FighterMoved(each.id, None) for each in state.fighters.values() if each.zone == zone.id))
    context.emit(*(AspectRemoved(each.id, each.text) for each in state.aspects.values() if each.zone == zone.id))
    context.emit(ZoneRemoved(zone.id, zone.name))


def move(context: Context, command: Move) -> None:
    fighter, zone = context.active(command.by), context.zone(command.zone)
    if fighter.zone == zone.id:
        raise Refused(f"{fighter.name} is already in {zone.name}.", "zone")
    if zone.id not in free_moves(context.fight, fighter):
        near = either(context.zone(each).name for each in free_moves(context.fight, fighter))
        free = f" A free move reaches {near}." if near else ""
        raise Refused(f"{zone.name} is too far for a free move: it takes an overcome roll.{free}", "zone")
    relocate(context, fighter, zone.id)


def relocate(context: Context, fighter: Fighter, zone: ZoneId | None) -> None:
    """Put a fighter in a zone. A vehicle takes its crew along, and crew who leave its zone have dismounted."""
    context.emit(FighterMoved(fighter.id, zone))
    if not context.rules.crews_ride_along:
        return
    gather_crew(context, fighter.id)
    for vehicle in vehicles_of(context.state, fighter):
        if zone and vehicle.zone not in (None, zone):
            context.emit(Dismounted(fighter.id, vehicle.id))


def gather_crew(context: Context, vehicle_id: FighterId) -> None:
    """Put a vehicle's crew where it is."""
    vehicle = context.fighter(vehicle_id)
    elsewhere = (each for each in context.state.lineup if each.id in vehicle.crew and each.zone != vehicle.zone)
    if context.rules.crews_ride_along:
        context.emit(*(FighterMoved(each.id, vehicle.zone, aboard=True) for each in elsewhere))


def board(context: Context, command: BoardVehicle) -> None:
    fighter, vehicle = context.active(command.by), context.active(command.vehicle)
    if blocker := boarding_blocker(fighter, vehicle):
        raise Refused(blocker, "vehicle")
    context.emit(*(Dismounted(fighter.id, each.id) for each in vehicles_of(context.state, fighter)))
    context.emit(Boarded(fighter.id, vehicle.id))
    if vehicle.zone and not fighter.zone:
        context.emit(FighterMoved(fighter.id, vehicle.zone))
    elif fighter.zone and not vehicle.zone:
        relocate(context, context.fighter(vehicle.id), fighter.zone)


def dismount(context: Context, command: Dismount) -> None:
    fighter = context.present(command.by)
    vehicles = vehicles_of(context.state, fighter)
    if not any(map(context.sees, vehicles)):
        raise Refused(f"{fighter.name} is not aboard anything.", "by")
    context.emit(*(Dismounted(fighter.id, each.id) for each in vehicles))
