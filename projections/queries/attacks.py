"""What an open attack allows."""

from projections.state import Contest, State


def undivided(state: State, contest: Contest) -> list[Contest]:
    """The contests among which a divided total can still be moved."""
    return [each for each in state.sharing(contest.id) if each.share is not None and each.damage is None]
