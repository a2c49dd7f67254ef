"""How a fighter can absorb harm, and how much."""

import math
from collections.abc import Iterable

from events.commands.harm import Absorb
from events.values import Harm
from projections.state import Fighter, OpenAttack, OpenHit, OpenTask, State
from projections.words import boxes, listed
from rules.absorption import Defender, Way
from rules.stress import SLOTS, Boxes, to_fell, worth


def defender(state: State, fighter: Fighter, harm: Harm) -> Defender:
    track = harm if harm in fighter.tracks else "physical"
    shield = fighter.tracks.get("shield") if harm == "physical" else None
    return Defender(track, fighter.tracks.get(track, Boxes(0)), shield, state.free_slots(fighter, harm))


def ways(state: State, roll: OpenAttack | OpenHit) -> list[Way]:
    """The legal ways to absorb, cheapest first. Being taken out is always open besides."""
    return defender(state, state.fighters[roll.target], roll.harm).ways(roll.damage or 0, state.options)


def describe(way: Way) -> str:
    slots = f"take the {listed(SLOTS[slot].label for slot in way.slots)} consequence{'s' * (len(way.slots) > 1)}"
    marks = f"mark {listed(f'{mark.track} {boxes(mark.boxes)}' for mark in way.marks)}"
    return f"{slots}, and {marks}" if way.slots and way.marks else slots if way.slots else marks


def has_choice(state: State, roll: OpenAttack | OpenHit) -> bool:
    """Whether more than marking the obvious box is called for."""
    if state.fighters[roll.target].nameless:
        return False
    return sum(not way.slots for way in ways(state, roll)) != 1


def reserve(state: State, fighter: Fighter, harm: Harm, fallen: int = 0) -> tuple[int, int]:
    """All that a fighter could absorb short of the extreme slot: now, and when unhurt. A mob has lost `fallen`."""
    stress, means = state.options.stress, defender(state, fighter, harm)
    if fighter.nameless:
        member = to_fell(Boxes(means.body.size), stress)
        left = to_fell(means.body, stress) + member * (fighter.members - 1) if fighter.members else 0
        return left * fighter.active, member * (fighter.members + fallen)

    def total(tracks: Iterable[Boxes], slots: Iterable[str]) -> int:
        return sum(worth(each, stress) for each in tracks) + sum(
            SLOTS[name].absorbs for name in slots if name != "extreme"
        )

    tracks = [means.body, *filter(None, [means.shield])]
    return total(tracks, means.slots) * fighter.active, total(
        (Boxes(each.size) for each in tracks), fighter.slots_for(harm)
    )


def least_cost(state: State, command: Absorb) -> float:
    """The fewest shifts of consequences that would absorb its hit: infinite if it takes its target out."""
    roll = state.open_rolls.get(command.attack) if command.attack else None
    if roll is None or isinstance(roll, OpenTask) or state.fighters[roll.target].nameless:
        return math.inf
    return min((sum(SLOTS[slot].absorbs for slot in way.slots) for way in ways(state, roll)), default=math.inf)


def cost_of(command: Absorb) -> float:
    return math.inf if command.taken_out else sum(SLOTS[slot].absorbs for slot in command.consequences if slot in SLOTS)
