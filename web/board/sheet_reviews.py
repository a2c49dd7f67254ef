"""The changes to sheets that wait for the GM."""

from projections.lens.visibility import Lens
from projections.state import Fighter
from projections.timeline.sheet_differences import differences

Review = tuple[Fighter, str]


def waiting(lens: Lens) -> list[Review]:
    """Return each proposed change, as its fighter and a description. Only a GM has any."""
    state = lens.view.state
    proposed = (each.made for each in state.proposals.values() if lens.seat.gm)
    return [(state.fighters[made.fighter], differences(made.before, made.after)) for made in proposed if made]
