"""How the map changes, and who is where."""

from typing import assert_never

from msgspec.structs import replace

from events.ids import ZoneId
from events.story.zones import AnyEvent, FighterMoved, ZoneMapped, ZoneRemoved
from projections.fold.state_updates import encounter_of, with_fighter, without
from projections.state import State, Zone


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case FighterMoved():
            return with_fighter(state, replace(state.fighters[event.fighter], zone=event.zone))
        case ZoneMapped():
            zones = {
                **_linked(state, event.zone, event.neighbours),
                event.zone: Zone(event.zone, event.name, event.neighbours),
            }
            return replace(state, encounter=replace(encounter_of(state), zones=zones))
        case ZoneRemoved():
            return replace(
                state, encounter=replace(encounter_of(state), zones=without(_linked(state, event.zone, ()), event.zone))
            )
        case _:
            assert_never(event)


def _linked(state: State, other: ZoneId, neighbours: tuple[ZoneId, ...]) -> dict[ZoneId, Zone]:
    """Return the zones, with `other` listed as a neighbour by exactly those in `neighbours`."""

    def bordering(zone: Zone) -> Zone:
        rest = tuple(each for each in zone.neighbours if each != other)
        return replace(zone, neighbours=(*rest, other) if zone.id in neighbours else rest)

    return {key: bordering(zone) for key, zone in encounter_of(state).zones.items()}
