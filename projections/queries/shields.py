"""Whether a shield can recharge or armor recover, and why not."""

from projections.fighter import Fighter
from projections.queries.track_layout import armor_class
from projections.state import State
from projections.words import either
from rules import shields


def quick_box(state: State, fighter: Fighter) -> int | None:
    """Return the box that a quick recharge would clear, if any."""
    return shields.next_to_clear(*shield_reach(state, fighter))


def _outage(state: State, fighter: Fighter) -> str | None:
    """Return why nothing can clear this fighter's shield now, or None."""
    name, kind = fighter.name, fighter.sheet.shield
    if kind is None or "shield" not in fighter.tracks or state.options.stress == "points":
        return f"{name} has no working shield."
    if not state.options.shield(kind).recharges:
        return f"{name}’s shield does not recharge. Its boxes clear when the encounter closes."
    if "shield" in state.consequences(fighter.id):
        return f"{name} must repair the shield first."
    if state.options.recharge_window == "exchange" and fighter.shield_hit:
        return f"{name}’s shield took a hit this exchange. It can recharge in the next."
    if state.options.recharge_window == "since_last_turn" and fighter.shield_hit_since_turn:
        return f"{name}’s shield has taken a hit since their last turn ended."
    return None


def regenerating_boxes(state: State, fighter: Fighter) -> tuple[int, ...]:
    """Return the boxes that would clear by themselves if the exchange ended now."""
    times = state.options.shield(fighter.sheet.shield).regenerates if fighter.sheet.shield else 0
    if not (times and fighter.active) or _outage(state, fighter):
        return ()
    return shields.regenerated(*shield_reach(state, fighter), times)


def recharge_blocker(state: State, fighter: Fighter, supplemental: bool) -> str | None:
    """Return why this fighter cannot recharge now, or None if they can."""
    name = fighter.name
    if outage := _outage(state, fighter):
        return outage
    if fighter.recharged:
        return f"{name} has already recharged this exchange."
    if not fighter.tracks["shield"].marked:
        return f"{name}’s shield is fully charged."
    if supplemental and quick_box(state, fighter) is None:
        _, reach, any_lower = shield_reach(state, fighter)
        span = f"up to box {reach}" if any_lower or reach == 1 else f"boxes {reach - 1} and {reach}"
        return f"A {fighter.sheet.shield} shield’s quick recharge only reaches {span}. Roll to recharge instead."
    return None


def shield_reach(state: State, fighter: Fighter) -> tuple[frozenset[int], int, bool]:
    """Return the arguments that `rules.shields` needs to say which boxes clear."""
    marked, kind = fighter.tracks["shield"].marked, state.options.shield(fighter.sheet.shield or "light")
    return marked, kind.reach, state.options.recharge_reach == "any_lower"


def recovery_blocker(state: State, fighter: Fighter) -> str | None:
    """Return why this fighter's armor cannot recover now, or None if it can."""
    recoveries = armor_class(fighter.sheet, state.options).recoveries
    if not recoveries:
        able = [name for name, each in state.options.armor_classes.items() if each.recoveries]
        return (
            f"Only {either(able)} armor recovers in a fight, and {fighter.name} wears none."
            if able
            else "No armor recovers in a fight under these rules."
        )
    if "armor" not in state.consequences(fighter.id):
        return f"{fighter.name}’s armor slot is already clear."
    if fighter.armor_recoveries >= recoveries:
        times = "once" if recoveries == 1 else f"{recoveries} times"
        return f"{fighter.name}’s armor has already recovered {times} in this encounter."
    return None
