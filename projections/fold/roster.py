"""How fighters join, change and leave."""

from typing import assert_never

from msgspec.structs import replace

from events.ids import ActionId, FighterId
from events.story.roster import (
    AnyEvent,
    Boarded,
    CrewSet,
    Dismounted,
    FighterEntered,
    FighterJoined,
    FighterLeft,
    FighterRenamed,
    FighterRetired,
    GmNotesWritten,
    RoleSet,
    SheetWritten,
    SideChanged,
    StatusChanged,
    TracksSized,
)
from events.values import Sheet
from projections import habit_keys
from projections.fighter import Fighter
from projections.fold.state_updates import reset_for_exchange, with_fighter, without
from projections.state import State
from rules.stress import Boxes


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case FighterJoined():
            return with_fighter(state, Fighter(event.fighter, event.name, event.side, event.numbered))
        case FighterRetired():
            return _without_fighter(state, event.fighter)
        case FighterEntered() if state.fighters[event.fighter].encounter != event.encounter:
            return with_fighter(state, _entering(state.fighters[event.fighter], event.encounter))
        case FighterEntered() | FighterLeft():
            return state  # `order.set` says who is there
        case FighterRenamed():
            return with_fighter(state, replace(state.fighters[event.fighter], name=event.name, numbered=event.numbered))
        case SideChanged():
            return with_fighter(state, replace(state.fighters[event.fighter], side=event.side))
        case RoleSet():
            return with_fighter(state, replace(state.fighters[event.fighter], given_role=event.role))
        case CrewSet():
            return with_fighter(state, replace(state.fighters[event.fighter], crew=event.crew))
        case Boarded():
            vehicle = state.fighters[event.vehicle]
            return with_fighter(state, replace(vehicle, crew=(*vehicle.crew, event.fighter)))
        case Dismounted():
            vehicle = state.fighters[event.vehicle]
            return with_fighter(
                state, replace(vehicle, crew=tuple(each for each in vehicle.crew if each != event.fighter))
            )
        case StatusChanged():
            return with_fighter(state, replace(state.fighters[event.fighter], status=event.status))
        case SheetWritten():
            return with_fighter(state, _with_sheet(state.fighters[event.fighter], event.sheet))
        case GmNotesWritten():
            return with_fighter(state, replace(state.fighters[event.fighter], gm_notes=event.text))
        case TracksSized():
            fighter = state.fighters[event.fighter]
            marks = {name: track.marked for name, track in fighter.tracks.items()}
            tracks = {name: Boxes(size, marks.get(name, frozenset())) for name, size in event.tracks.items()}
            sized = replace(fighter, tracks=tracks, slots=event.slots, conditions=event.conditions)
            return with_fighter(state, replace(sized, quality=event.quality, gear_absorbs=event.gear_absorbs))
        case _:
            assert_never(event)


def _without_fighter(state: State, gone: FighterId) -> State:
    fighters = {
        key: replace(each, crew=tuple(one for one in each.crew if one != gone)) if gone in each.crew else each
        for key, each in state.fighters.items()
        if key != gone
    }
    aspects = {key: kept for key, kept in state.aspects.items() if kept.fighter != gone}
    proposals, unreviewed = without(state.proposals, gone), without(state.unreviewed, gone)
    return replace(state, fighters=fighters, aspects=aspects, proposals=proposals, unreviewed=unreviewed)


def _entering(fighter: Fighter, encounter: ActionId) -> Fighter:
    """Return the fighter with everything reset that lasts for one encounter."""
    return replace(
        reset_for_exchange(fighter),
        encounter=encounter,
        status="active",
        zone=None,
        last_target=None,
        guard=None,
        repairs=0,
        armor_recoveries=0,
        shield_hit_since_turn=False,
    )


def _with_sheet(fighter: Fighter, sheet: Sheet) -> Fighter:
    """Return the fighter with a new sheet.

    A skill or a weapon that leaves the sheet is no longer a habit, since its name may have been a secret.
    """
    had, has = ({*each.skills, *(weapon.name for weapon in each.weapons)} for each in (fighter.sheet, sheet))
    gone = had - has
    habits = {key: name for key, name in fighter.habits.items() if gone.isdisjoint((name, habit_keys.weapon_in(key)))}
    used = {each.name: fighter.stunts_used[each.name] for each in sheet.stunts if each.name in fighter.stunts_used}
    fired = {name: uses for name, uses in fighter.weapons_used.items() if name in has}
    return replace(fighter, sheet=sheet, habits=habits, stunts_used=used, weapons_used=fired)
