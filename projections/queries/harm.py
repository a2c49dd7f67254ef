"""How a fighter can absorb harm, and how much."""

from events.values import Harm
from projections.state import Fighter, OpenRoll, State
from projections.words import boxes, listed
from rules.absorption import Defender, Way
from rules.stress import SLOTS


def defender(state: State, fighter: Fighter, harm: Harm) -> Defender:
    track = harm if harm in fighter.tracks else "physical"
    shield = fighter.tracks.get("shield") if harm == "physical" else None
    return Defender(track, fighter.tracks[track], shield, state.free_slots(fighter, harm))


def ways(state: State, roll: OpenRoll) -> list[Way]:
    """The legal ways to absorb, cheapest first. Being taken out is always open besides."""
    return defender(state, state.fighters[roll.target or ""], roll.harm).ways(roll.damage or 0, state.options)


def describe(way: Way) -> str:
    slots = f"take the {listed(SLOTS[slot].label for slot in way.slots)} consequence{'s' * (len(way.slots) > 1)}"
    marks = f"mark {listed(f'{mark.track} {boxes(mark.boxes)}' for mark in way.marks)}"
    return f"{slots}, and {marks}" if way.slots and way.marks else slots if way.slots else marks


def has_choice(state: State, roll: OpenRoll) -> bool:
    """Whether more than marking the obvious box is called for."""
    if state.fighters[roll.target or ""].nameless:
        return False
    return sum(not way.slots for way in ways(state, roll)) != 1
