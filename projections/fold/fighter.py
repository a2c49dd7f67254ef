"""How events change one fighter."""

from collections.abc import Iterable

from msgspec.structs import replace

from events.story import fighter as e
from projections.state import Fighter, State
from rules.stress import Boxes


def evolve(state: State, event: e.FighterEvent) -> State:
    return with_fighter(state, _evolve(state.fighters[event.fighter], event))


def with_fighter(state: State, fighter: Fighter) -> State:
    return replace(state, fighters={**state.fighters, fighter.id: fighter})


def fresh_exchange(fighter: Fighter) -> Fighter:
    return replace(fighter, acted=False, had_turn=False, struck=False, recharged=False, penalty=0)


def _marking(fighter: Fighter, track: str, boxes: Iterable[int], marked: bool) -> dict[str, Boxes]:
    old = fighter.tracks[track]
    return {
        **fighter.tracks,
        track: Boxes(old.size, old.marked.union(boxes) if marked else old.marked.difference(boxes)),
    }


def _evolve(fighter: Fighter, event: e.FighterEvent) -> Fighter:
    match event:
        case e.FighterActed():
            return replace(fighter, acted=True)
        case e.TurnEnded():
            return replace(fighter, had_turn=True, struck_since_turn=False)
        case e.StressMarked():
            return replace(fighter, tracks=_marking(fighter, event.track, event.boxes, True))
        case e.StressCleared():
            return replace(fighter, tracks=_marking(fighter, event.track, event.boxes, False))
        case e.ShieldMarked():
            tracks = _marking(fighter, "shield", event.boxes, True)
            return replace(fighter, tracks=tracks, struck=True, struck_since_turn=True)
        case e.BoostsChanged():
            return replace(fighter, boosts=fighter.boosts + event.delta)
        case e.PointsChanged():
            return replace(fighter, points=fighter.points + event.delta)
        case e.PointsOwed():
            return replace(fighter, owed=fighter.owed + event.delta)
        case e.RechargeBegun():
            return replace(fighter, recharged=True, penalty=event.penalty)
        case e.ShieldRecharged():
            return replace(fighter, tracks=_marking(fighter, "shield", event.boxes, False))
        case e.RepairTried():
            return replace(fighter, repairs=fighter.repairs + 1)
        case e.ArmorRecovered():
            return replace(fighter, armor_recovered=True)
        case e.MobChanged():
            return replace(fighter, members=fighter.members + event.delta)
        case e.StatusChanged():
            return replace(fighter, status=event.status)
        case e.FighterMoved():
            return replace(fighter, zone=event.zone)
        case e.GuardRaised():
            return replace(fighter, guard=event.exchange)
        case e.GuardLowered():
            return replace(fighter, guard=None)
        case e.FighterEntered() if fighter.encounter != event.encounter:
            return replace(
                fresh_exchange(fighter),
                encounter=event.encounter,
                status="active",
                zone=None,
                guard=None,
                repairs=0,
                armor_recovered=False,
                struck_since_turn=False,
            )
        case e.FighterEntered() | e.FighterLeft():
            return fighter  # `order.set` says who is there
        case e.FighterRenamed():
            return replace(fighter, name=event.name, numbered=event.numbered)
        case e.SideChanged():
            return replace(fighter, side=event.side)
        case e.SheetWritten():
            return replace(fighter, sheet=event.sheet)
        case e.TracksSized():
            marks = {name: track.marked for name, track in fighter.tracks.items()}
            tracks = {name: Boxes(size, marks.get(name, frozenset())) for name, size in event.tracks.items()}
            return replace(fighter, tracks=tracks, slots=event.slots, quality=event.quality)
    raise TypeError(f"No fold for {event!r}")
