"""How a fighter can absorb harm, and how much."""

import math
from collections.abc import Iterable

from events.commands.harm import Absorb
from events.values import Harm
from projections.open_rolls import OpenAttack, OpenHit, OpenTask
from projections.state import Aspect, Fighter, State
from projections.words import boxes, counted, listed, quoted
from rules.absorption import Defender, Mark, Way
from rules.editions import LATEST, Edition
from rules.options import Stress
from rules.skills import folded
from rules.slots import OF_THE_MIND, SLOTS
from rules.stress import ARMOR_BOXES, Boxes, through_mob, to_fell, to_mark, worth


def defender(state: State, fighter: Fighter, harm: Harm, rules: Edition = LATEST) -> Defender:
    track = harm if harm in fighter.tracks else "physical"
    body, slots, armor = fighter.tracks.get(track, Boxes(0)), state.free_slots(fighter, harm), fighter.sheet.armor
    if harm == "physical":
        return Defender(track, body, fighter.tracks.get("shield"), slots)
    if track != harm and armor and armor.weight and rules.armor_holds_no_mental_harm:
        body = Boxes(body.size - ARMOR_BOXES, body.marked)
    return Defender(track, body, None, dict(sorted(slots.items(), key=lambda each: each[0] not in OF_THE_MIND)))


def on_mob(state: State, mob: Fighter, harm: Harm, damage: int) -> tuple[int, Mark | None]:
    """How many members fall, and what the one who is then in front marks. Only the first one's shield counts."""
    means, stress = defender(state, mob, harm), state.options.stress
    if means.shield and (shielded := to_mark(means.shield, damage, stress)):
        return 0, Mark("shield", shielded, damage)
    fallen, left, marked = through_mob(means.body, mob.members, damage, stress)
    return fallen, Mark(means.track, marked, left) if marked else None


def ways(state: State, roll: OpenAttack | OpenHit, rules: Edition = LATEST) -> list[Way]:
    """The legal ways to absorb, cheapest first. Being taken out is always open besides."""
    return defender(state, state.fighters[roll.target], roll.harm, rules).ways(roll.damage or 0, state.options)


def may_suggest(state: State, way: Way) -> bool:
    """Accelerated has no extreme consequence, so there the slot is only for those who ask."""
    return not (state.preset == "accelerated" and "extreme" in way.slots)


def replaceable(state: State, fighter: Fighter) -> list[Aspect]:
    """What an extreme consequence can take the place of: any of their own aspects but the high concept."""
    return [each for each in state.aspects_on(fighter.id) if each.sort == "character"][1:]


def concession_blocker(state: State, fighter: Fighter) -> str | None:
    """Why this fighter cannot concede now, if anything stops them."""
    if not fighter.combatant:
        return f"{fighter.name} cannot concede: a hazard or an object can only leave, or be ruled out."
    if any(roll.target == fighter.id and not isinstance(roll, OpenTask) for roll in state.open_rolls.values()):
        return f"An attack on {fighter.name} is open, so it is too late to concede. Settle it first."
    return None


def _marking(mark: Mark, stress: Stress) -> str:
    """One-point boxes are all alike."""
    if stress == "points":
        return counted(len(mark.boxes), f"{mark.track} box", f"{mark.track} boxes")
    return f"{mark.track} {boxes(mark.boxes)}"


def describe(way: Way, stress: Stress) -> str:
    own = {slot: SLOTS[slot].own_name if slot in SLOTS else slot for slot in way.slots}
    named = [SLOTS[slot].label for slot, name in own.items() if not name]
    taken = [f"the {listed(named)} consequence{'s' * (len(named) > 1)}"] * bool(named)
    slots = f"take {listed([*taken, *(quoted(name) for name in own.values() if name)])}"
    marks = f"mark {listed(_marking(mark, stress) for mark in way.marks)}"
    return f"{slots}, and {marks}" if way.slots and way.marks else slots if way.slots else marks


def has_choice(state: State, roll: OpenAttack | OpenHit, rules: Edition = LATEST) -> bool:
    """Whether more than marking the obvious box is called for."""
    if state.fighters[roll.target].nameless:
        return False
    return sum(not way.slots for way in ways(state, roll, rules)) != 1


def reserve(state: State, fighter: Fighter, harm: Harm, fallen: int = 0) -> tuple[int, int]:
    """All that a fighter could absorb short of the extreme slot: now, and when unhurt. A mob has lost `fallen`."""
    stress, means = state.options.stress, defender(state, fighter, harm)
    if fighter.nameless:
        member = to_fell(Boxes(means.body.size), stress)
        left = to_fell(means.body, stress) + member * (fighter.members - 1) if fighter.members else 0
        shield = means.shield or Boxes(0)
        spare = worth(Boxes(shield.size), stress)
        left += worth(shield, stress) + spare * (fighter.members - 1) if fighter.members else 0
        return left * fighter.active, (member + spare) * (fighter.members + fallen)

    def total(tracks: Iterable[Boxes], slots: Iterable[str]) -> int:
        return sum(worth(each, stress) for each in tracks) + sum(
            fighter.slot(name).absorbs for name in slots if name != "extreme"
        )

    tracks = [means.body, *filter(None, [means.shield])]
    return total(tracks, means.slots) * fighter.active, total(
        (Boxes(each.size) for each in tracks), fighter.slots_for(harm)
    )


def _hit(state: State, command: Absorb) -> OpenAttack | OpenHit | None:
    roll = state.open_rolls.get(command.attack) if command.attack else None
    return None if isinstance(roll, OpenTask) else roll


def damage_of(state: State, command: Absorb) -> int:
    return (roll.damage or 0) if (roll := _hit(state, command)) else 0


def least_cost(state: State, command: Absorb, rules: Edition) -> float:
    """The fewest shifts of consequences that would absorb its hit: infinite if it takes its target out."""
    roll = _hit(state, command)
    if roll is None or state.fighters[roll.target].nameless:
        return math.inf
    means = defender(state, state.fighters[roll.target], roll.harm, rules)
    return min((means.absorbed(way.slots) for way in ways(state, roll, rules)), default=math.inf)


def cost_of(state: State, command: Absorb) -> float:
    """Of one that is legal in this state."""
    roll = _hit(state, command)
    target = state.fighter(roll.target if roll else None)
    if command.taken_out or target is None:
        return math.inf
    return sum(target.slot(slot_named(target, slot)).absorbs for slot in command.consequences)


def slot_named(fighter: Fighter, typed: str) -> str:
    """As their sheet spells it, if it has such a slot."""
    return next((slot for slot in fighter.slots if folded(slot) == folded(typed)), typed)
