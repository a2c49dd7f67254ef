"""Track how much harm each side could still absorb, and how much it had lost, as the fight went on."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from events.commands.story import SHEET_EDITS
from events.ids import ActionId, FighterId
from events.values import Side
from projections.fighter import Fighter
from projections.queries.harm import capacity_to_absorb
from projections.recap.action_context import ActionContext
from projections.recap.roll_summaries import RollSummary
from projections.state import State
from rules.slots import SLOTS

MEASURE = "Free boxes and consequence slots, short of the extreme one, added up over the fighters still standing."

# These change what a side has, and are no harm to it.
_HARMLESS = ("split_mob", "merge_mobs", "join", *SHEET_EDITS)


class CapacitySample(Struct, frozen=True):
    action: ActionId
    exchange: int
    left: dict[Side, int]
    # The next two count the extreme slot, and someone who conceded as they stood.
    lost: dict[Side, int]  # in this fight
    whole: dict[Side, int]  # if nobody on the side were hurt
    roll: RollSummary | None


class CapacityTracker:
    def __init__(self) -> None:
        self.samples: list[CapacitySample] = []
        self._lost: dict[Side, int] = {"players": 0, "opposition": 0}
        self._had: dict[FighterId, int] = {}
        self._fallen: Counter[FighterId] = Counter()

    def read(self, context: ActionContext, begun: bool, resumes: bool) -> None:
        """`resumes` is true for the action that takes a fight up again, which gives the first sample."""
        self._fallen.update({each.victim: each.fallen for each in context.roll_summaries if each.ended})
        if not (context.after.fight and (resumes or any(event.moves_reserves for event in context.seen.events))):
            return
        state, roll = context.lens.state(context.after), context.roll_summaries[0] if context.roll_summaries else None
        left: dict[Side, int] = {"players": 0, "opposition": 0}
        whole, had, self._had = dict(left), self._had, {}
        for each in (each for each in state.lineup if each.combatant):
            held, unhurt = self._reserve(state, each)
            spare = SLOTS["extreme"].absorbs if "extreme" in each.slots else 0
            free = each.status != "taken_out" and (not spare or "extreme" not in state.consequences(each.id))
            self._had[each.id] = held + spare if free else held
            if each.active:
                left[each.side] += held
            whole[each.side] += unhurt + spare
            if begun and each.id in had and context.seen.do not in _HARMLESS:
                self._lost[each.side] += had[each.id] - self._had[each.id]
            if roll and roll.damage and roll.target == each.id and each.active and not each.nameless:
                roll.left = capacity_to_absorb(state, each, "mental" if roll.mental else "physical")
        if not begun:
            self.samples.clear()  # the fight starts from the last of the setting up
        if not self.samples or (self.samples[-1].left, self.samples[-1].lost) != (left, self._lost):
            self.samples.append(CapacitySample(context.seen.id, context.exchange, left, dict(self._lost), whole, roll))

    def _reserve(self, state: State, fighter: Fighter) -> tuple[int, int]:
        assert state.fight
        standing = replace(fighter, status="active") if fighter.status == "conceded" else fighter
        return capacity_to_absorb(state, standing, state.fight.harm, self._fallen[fighter.id])
