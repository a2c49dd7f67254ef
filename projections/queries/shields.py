"""Whether a shield can recharge or armor recover, and why not."""

from projections.state import Fighter, State
from rules import shields


def quick_box(state: State, fighter: Fighter) -> int | None:
    """Return the box that a quick recharge would clear, if any."""
    return shields.next_to_clear(*shield_reach(state, fighter))


def recharge_blocker(state: State, fighter: Fighter, supplemental: bool) -> str | None:
    """Return why this fighter cannot recharge now, or None if they can."""
    name, weight = fighter.name, fighter.sheet.shield
    if weight is None or "shield" not in fighter.tracks:
        return f"{name} has no working shield."
    if "shield" in state.consequences(fighter.id):
        return f"{name} must repair the shield first."
    if state.options.recharge_window == "exchange" and fighter.shield_hit:
        return f"{name}’s shield took a hit this exchange. It can recharge in the next."
    if state.options.recharge_window == "since_last_turn" and fighter.shield_hit_since_turn:
        return f"{name}’s shield has taken a hit since their last turn ended."
    if fighter.recharged:
        return f"{name} has already recharged this exchange."
    if not fighter.tracks["shield"].marked:
        return f"{name}’s shield is fully charged."
    if supplemental and quick_box(state, fighter) is None:
        reach = shields.REACH[weight]
        span = f"up to box {reach}" if state.options.recharge_reach == "any_lower" else f"boxes {reach - 1} and {reach}"
        return f"A {weight} shield’s quick recharge only reaches {span}. Roll to recharge instead."
    return None


def shield_reach(state: State, fighter: Fighter) -> tuple[frozenset[int], int, bool]:
    """Return the arguments that `rules.shields` needs to say which boxes clear."""
    marked, weight = fighter.tracks["shield"].marked, fighter.sheet.shield or "light"
    return marked, shields.REACH[weight], state.options.recharge_reach == "any_lower"


def recovery_blocker(state: State, fighter: Fighter) -> str | None:
    """Return why this fighter's armor cannot recover now, or None if it can."""
    if not fighter.sheet.armor or fighter.sheet.armor.weight != "heavy":
        return f"Only heavy armor recovers in a fight, and {fighter.name} wears none."
    if "armor" not in state.consequences(fighter.id):
        return f"{fighter.name}’s armor slot is already clear."
    if fighter.armor_recovered:
        return f"{fighter.name}’s armor has already recovered once in this encounter."
    return None
