"""The state as the API and `fatelog show --json` give it."""

from collections import Counter
from typing import Any

from events.errors import Refused
from projections.history.table import Table
from projections.lens.visibility import Lens
from projections.matchups import damage_dice
from projections.state import UNSEEN, Fighter, OpenRoll, State
from rules.stress import SLOTS


def state_at(lens: Lens, seq: int | None = None) -> dict[str, Any]:
    """A past state also keeps the secrets of its own time, so that a later reveal does not change the answer."""
    table = lens.table
    if seq is not None:
        if not 0 <= seq <= table.moment.seq:
            raise Refused(f"The log has no record {seq}: it runs from 1 to {table.moment.seq}.", "at")
        table = table.at(seq)
        lens = Lens(table, lens.seat, lens.secrets)
    return _report(table, lens.state(table.state))


def _name(state: State, fighter: str | None) -> str | None:
    return state.fighters[fighter].name if fighter in state.fighters and fighter != UNSEEN else None


def _report(table: Table, state: State) -> dict[str, Any]:
    encounter = state.encounter
    return {
        "seq": table.moment.seq,
        "hash": table.moment.hash,
        "encounter": encounter and {
            "id": encounter.id,
            "name": encounter.name,
            "open": encounter.open,
            "exchange": encounter.exchange,
            "turn": _name(state, encounter.turn),
            "order": [fighter.name for fighter in state.lineup],
            "acted": [fighter.name for fighter in state.lineup if fighter.acted],
            "preset": encounter.preset,
            "conflict": encounter.conflict,
            "zones": {zone.name: [_zone(state, each) for each in zone.neighbours] for zone in encounter.zones.values()},
        },
        "session": state.clock.session,
        "gm_fate_points": state.pool,
        "fighters": {fighter.name: fighter_report(state, fighter) for fighter in state.lineup},
        "roster": [fighter.name for fighter in state.fighters.values()],
        "aspects": [
            {"name": aspect.text, "on": _name(state, aspect.fighter) or _zone(state, aspect.zone)}
            for aspect in state.aspects.values()
            if aspect.sort == "situation"
        ],
        "pending": [_pending(table.state, state, roll) for roll in state.open_rolls.values()],
    }  # fmt: skip


def _zone(state: State, zone: str | None) -> str | None:
    zones = state.encounter.zones if state.encounter else {}
    return zones[zone].name if zone and zone in zones else None


def fighter_report(state: State, fighter: Fighter) -> dict[str, Any]:
    filled = state.consequences(fighter.id)
    free: Counter[str] = Counter()
    for aspect in state.aspects.values():
        if aspect.invokes:
            free[aspect.text] += aspect.free_for(fighter)
    return {
        "side": fighter.side,
        "status": fighter.status,
        "tracks": {name: str(track) for name, track in fighter.tracks.items()},
        "consequences": {
            slot: filled[slot].text if slot in filled else None for slot in SLOTS if slot in fighter.slots
        },
        "aspects": [aspect.text for aspect in state.aspects_on(fighter.id) if aspect.sort == "character"],
        "fate_points": fighter.points,
        "owed": fighter.owed,
        "boosts": fighter.boosts,
        "free_invokes": dict(+free),
        "mob_size": fighter.members if fighter.nameless else None,
        "zone": _zone(state, fighter.zone),
    }


def _pending(whole: State, state: State, roll: OpenRoll) -> dict[str, Any]:
    return {
        "id": roll.id,
        "kind": roll.task.task if roll.task else "attack" if roll.action else "hit",
        "by": _name(state, roll.by),
        "target": _name(state, roll.target),
        "stage": roll.stage,
        "shifts": roll.shifts,
        "damage_dice": damage_dice(whole, whole.open_rolls[roll.id]),
        "damage": roll.damage,
    }
