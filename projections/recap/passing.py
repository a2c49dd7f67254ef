"""One action, as the facts of a recap are gathered from it."""

from msgspec import Struct

from events.ids import FighterId
from projections.lens.visibility import Lens, Seen
from projections.recap.roll_summaries import Bout
from projections.state import Fighter, State

AFTER = 0  # in place of an exchange, for whatever happens outside a fight


class Passing(Struct, frozen=True):
    """Its two states hold every secret. Look in them only for whom `seen` names, or through `lens`."""

    seen: Seen
    lens: Lens  # for this line
    before: State
    after: State
    exchange: int
    bouts: list[Bout]  # that it moved on

    @property
    def present(self) -> list[Fighter]:
        """Those in sight in the fight, once it is done."""
        lineup = self.after.lineup if self.after.fight else []
        return [each for each in lineup if each.id not in self.lens.secrets]

    def was(self, fighter: FighterId | None) -> Fighter | None:
        return self.before.fighter(fighter)
