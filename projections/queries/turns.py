"""Who can go next."""

from projections.state import Fighter, State


def still_to_go(state: State) -> list[Fighter]:
    """Who can be next in this exchange."""
    fight, lineup = state.fight, state.lineup
    if fight is None or fight.turn not in fight.order:
        return [each for each in lineup if each.active and not each.had_turn]
    if fight.options.turn_order == "skill":
        return [each for each in lineup[fight.order.index(fight.turn) + 1 :] if each.active]
    return [each for each in lineup if each.active and not each.had_turn and each.id != fight.turn]


def next_up(state: State) -> list[Fighter]:
    """Who can be picked to go next: anyone standing, once all have gone."""
    return still_to_go(state) or [each for each in state.lineup if each.active]
