"""Whose fate points a fighter spends."""

from events import ids
from events.ids import FighterId
from projections.state import Fighter, State


def purses(state: State, fighter: Fighter | None) -> dict[FighterId, int]:
    """In the order in which they are spent, with what each holds. The pool is the GM's, and None is the GM.

    Points that a foe won from hostile invokes are spent once the pool is dry.
    """
    pool = {} if fighter and fighter.side == "players" else {ids.GM: state.pool}
    return pool | ({fighter.id: fighter.points} if fighter else {})


def spendable(state: State, fighter: Fighter | None) -> int:
    return sum(purses(state, fighter).values())
