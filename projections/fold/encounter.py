"""How events change the encounter."""

from msgspec.structs import replace

from events.story import encounter as e
from projections.fold.fighter import fresh_exchange
from projections.state import Encounter, State, Zone


def evolve(state: State, event: e.EncounterEvent) -> State:
    if state.encounter is None:
        raise LookupError(f"{event!r} comes before any encounter")
    if isinstance(event, e.ExchangeBegan):
        fresh = {
            fighter.id: fresh_exchange(fighter)
            for fighter in state.fighters.values()
            if fighter.encounter == state.encounter.id
        }
        state = replace(state, fighters=state.fighters | fresh)
    assert state.encounter
    return replace(state, encounter=_evolve(state.encounter, event))


def _evolve(encounter: Encounter, event: e.EncounterEvent) -> Encounter:
    match event:
        case e.TurnBegan():
            return replace(encounter, passed_to=event.fighter)
        case e.ExchangeBegan():
            return replace(encounter, exchange=encounter.exchange + 1)
        case e.OrderSet():
            return replace(encounter, order=event.order)
        case e.EncounterClosed():
            return replace(encounter, open=False)
        case e.ZoneMapped():
            zones = {
                key: _bordering(zone, event.zone, key in event.neighbours) for key, zone in encounter.zones.items()
            }
            return replace(encounter, zones={**zones, event.zone: Zone(event.zone, event.name, event.neighbours)})
        case e.ZoneRemoved():
            kept = {
                key: _bordering(zone, event.zone, False) for key, zone in encounter.zones.items() if key != event.zone
            }
            return replace(encounter, zones=kept)
    raise TypeError(f"No fold for {event!r}")


def _bordering(zone: Zone, other: str, borders: bool) -> Zone:
    rest = tuple(neighbour for neighbour in zone.neighbours if neighbour != other)
    return replace(zone, neighbours=(*rest, other) if borders else rest)
