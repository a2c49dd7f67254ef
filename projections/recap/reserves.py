"""How much harm a fighter, and a side, can still absorb."""

from msgspec import Struct

from events.ids import ActionId
from events.values import Harm, Side
from projections.recap.bouts import Bout
from projections.state import Fighter, State
from rules.stress import SLOTS, Boxes, capacity

MEASURE = "Free boxes and consequence slots, short of the extreme one, added up over the fighters still standing."


class Sample(Struct, frozen=True):
    action: ActionId
    exchange: int
    left: dict[Side, int]
    whole: dict[Side, int]  # if nobody on the side were hurt
    bout: Bout | None

    def lost(self, side: Side) -> int:
        return self.whole[side] - self.left[side]


def reserve(state: State, fighter: Fighter, harm: Harm, fallen: int = 0) -> tuple[int, int]:
    """Now, and when unhurt. `fallen` is how many members a mob has lost."""
    stress = state.options.stress
    body = fighter.tracks.get(harm) or fighter.tracks.get("physical") or Boxes(0)
    if fighter.nameless:
        # It takes one more than a member's boxes hold to remove them.
        member = capacity(Boxes(body.size), stress) + 1
        left = capacity(body, stress) + 1 + member * (fighter.members - 1) if fighter.members else 0
        return left * fighter.active, member * (fighter.members + fallen)

    def worth(track: Boxes) -> int:
        return len(track.free) if stress == "points" else sum(track.free)

    tracks = [body, *([fighter.tracks["shield"]] if harm == "physical" and "shield" in fighter.tracks else [])]
    slots = [name for name in fighter.slots if name != "extreme" and SLOTS[name].harm in (None, harm)]
    filled = state.consequences(fighter.id)
    left = sum(map(worth, tracks)) + sum(SLOTS[name].absorbs for name in slots if name not in filled)
    whole = sum(worth(Boxes(track.size)) for track in tracks) + sum(SLOTS[name].absorbs for name in slots)
    return left * fighter.active, whole
