"""Who can go next, and which side is out."""

from events.values import Side
from projections.fighter import Fighter
from projections.state import State
from rules.editions import LATEST, Edition


def turn_takers(state: State) -> list[Fighter]:
    """Return the fighters who are still standing and take turns, in order."""
    return [each for each in state.lineup if each.active and each.given_role != "object"]


def still_to_go(state: State, rules: Edition = LATEST) -> list[Fighter]:
    """Return the fighters who can be next in this exchange."""
    fight = state.fight
    turn = fight.turn if fight else None
    if fight and turn in fight.order and fight.options.turn_order == "skill" and not rules.everyone_gets_one_turn:
        behind = fight.order[fight.order.index(turn) + 1 :]
        return [each for each in turn_takers(state) if each.id in behind]
    return [each for each in turn_takers(state) if not each.had_turn and each.id != turn]


def next_up(state: State) -> list[Fighter]:
    """Return the fighters who can be picked to go next: anyone standing, once all have gone."""
    return still_to_go(state) or turn_takers(state)


def nobody_has_gone(state: State) -> bool:
    """Return whether nobody has yet acted or had a turn, in a fight of two or more."""
    fight = state.fight
    first = fight is not None and fight.exchange == 1 and any(each.id == fight.turn for each in turn_takers(state))
    return first and bool(still_to_go(state)) and not any(each.acted or each.had_turn for each in state.lineup)


def beaten_sides(state: State) -> list[Side]:
    """Return the sides with nobody standing, once both have been in the fight. Hazards and objects do not count."""
    fighters = [each for each in state.lineup if each.combatant]
    sides = {each.side for each in fighters}
    return sorted(sides.difference(each.side for each in fighters if each.active)) if len(sides) == 2 else []
