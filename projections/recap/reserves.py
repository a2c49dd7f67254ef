"""How much harm each side could still absorb, at one point of a fight."""

from msgspec import Struct

from events.ids import ActionId
from events.values import Side
from projections.recap.bouts import Bout

MEASURE = "Free boxes and consequence slots, short of the extreme one, added up over the fighters still standing."


class Sample(Struct, frozen=True):
    action: ActionId
    exchange: int
    left: dict[Side, int]
    whole: dict[Side, int]  # if nobody on the side were hurt
    bout: Bout | None

    def lost(self, side: Side) -> int:
        return self.whole[side] - self.left[side]
