"""How much harm each side could still absorb, and how much the fight had cost it, as the fight went on."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from events.commands.story import SHEET_EDITS
from events.ids import ActionId, FighterId
from events.values import Side
from projections.queries.harm import reserve
from projections.recap.passing import Passing
from projections.recap.roll_summaries import Bout
from projections.state import Fighter, State
from rules.slots import SLOTS

MEASURE = "Free boxes and consequence slots, short of the extreme one, added up over the fighters still standing."

# These change what a side has, and are no harm to it.
_HARMLESS = ("split_mob", "merge_mobs", "join", *SHEET_EDITS)


class Sample(Struct, frozen=True):
    action: ActionId
    exchange: int
    left: dict[Side, int]
    # The next two count the extreme slot, and someone who conceded as they stood.
    lost: dict[Side, int]  # in this fight
    whole: dict[Side, int]  # if nobody on the side were hurt
    bout: Bout | None


class Reserves:
    def __init__(self) -> None:
        self.samples: list[Sample] = []
        self._lost: dict[Side, int] = {"players": 0, "opposition": 0}
        self._had: dict[FighterId, int] = {}
        self._fallen: Counter[FighterId] = Counter()

    def read(self, now: Passing, begun: bool) -> None:
        self._fallen.update({each.victim: each.fallen for each in now.bouts if each.ended})
        if not (now.after.fight and any(event.moves_reserves for event in now.seen.events)):
            return
        state, bout = now.lens.state(now.after), now.bouts[0] if now.bouts else None
        left: dict[Side, int] = {"players": 0, "opposition": 0}
        whole, had, self._had = dict(left), self._had, {}
        for each in (each for each in state.lineup if each.combatant):
            held, unhurt = self._reserve(state, each)
            spare = SLOTS["extreme"].absorbs * ("extreme" in each.slots)
            free = each.status != "taken_out" and (not spare or "extreme" not in state.consequences(each.id))
            self._had[each.id] = held + spare * free
            left[each.side] += held * each.active
            whole[each.side] += unhurt + spare
            if begun and each.id in had and now.seen.do not in _HARMLESS:
                self._lost[each.side] += had[each.id] - self._had[each.id]
            if bout and bout.damage and bout.target == each.id and each.active and not each.nameless:
                bout.left = reserve(state, each, "mental" if bout.mental else "physical")
        if not begun:
            self.samples.clear()  # the fight starts from the last of the setting up
        if not self.samples or (self.samples[-1].left, self.samples[-1].lost) != (left, self._lost):
            self.samples.append(Sample(now.seen.id, now.exchange, left, dict(self._lost), whole, bout))

    def _reserve(self, state: State, fighter: Fighter) -> tuple[int, int]:
        assert state.fight
        standing = replace(fighter, status="active") if fighter.status == "conceded" else fighter
        return reserve(state, standing, state.fight.conflict, self._fallen[fighter.id])
