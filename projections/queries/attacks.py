"""What an open attack allows."""

from projections.state import OpenRoll, State


def undivided(state: State, roll: OpenRoll) -> list[OpenRoll]:
    """The rolls among which a divided total can still be moved."""
    return [each for each in state.sharing(roll.id) if each.share is not None and each.damage is None]
