"""What a seat can do now, and what the table is waiting for from it. Every way in asks here."""

from functools import cached_property

from msgspec import Struct

from events.ids import FighterId
from projections.history.campaign_view import CampaignView
from projections.history.ledger import Seat
from projections.history.moment import Moment
from projections.open_rolls import OpenRoll, OpenTask
from projections.queries.attacks import attackable
from projections.queries.points import compellable, is_paid_points
from projections.queries.recovery import treatable
from projections.queries.roll_defaults import awaited_fighter
from projections.queries.shields import recharge_blocker
from projections.state import Fighter, State

_TO_DO = {"defend": "defend", "resolve": "invoke, or accept the result"}


class FighterActions(Struct, frozen=True):
    """What a seat can do with a fighter that it holds."""

    gm: bool
    encounter_open: bool
    can_attack: bool
    can_treat: bool
    can_compel: bool
    no_quick_recharge: str | None  # why not
    no_recharge: str | None


class SeatActions:
    """`state` is what the seat sees. Where it may only look, as in a replay, pass a spectator's seat."""

    def __init__(self, state: State, seat: Seat) -> None:
        self.state, self.seat = state, seat

    @cached_property
    def _attackable(self) -> set[FighterId]:
        return {each.id for each in self.state.lineup if attackable(each)}

    def with_fighter(self, fighter: Fighter) -> FighterActions | None:
        """Return None unless the seat holds them."""
        if not self.seat.holds(fighter.id):
            return None
        state, shielded = self.state, "shield" in fighter.tracks
        return FighterActions(
            self.seat.gm,
            state.fight is not None,
            can_attack=fighter.role != "object" and any(each != fighter.id for each in self._attackable),
            can_treat=not state.fight and fighter.combatant and bool(treatable(state, fighter)),
            can_compel=self.seat.gm and is_paid_points(fighter) and bool(compellable(state, fighter)),
            no_quick_recharge=recharge_blocker(state, fighter, True) if shielded else None,
            no_recharge=recharge_blocker(state, fighter, False) if shielded else None,
        )

    @property
    def rolls(self) -> list[OpenRoll]:
        """The open rolls: first those that wait for this seat, then those whose result it can still sway."""
        holds = self.seat.holds

        def urgency(roll: OpenRoll) -> int:
            if holds(awaited_fighter(self.state, roll)):
                return 0
            return 1 if roll.stage != "absorb" and (holds(roll.by) or holds(roll.target)) else 2

        return sorted(self.state.open_rolls.values(), key=urgency)

    @property
    def prompt(self) -> str:
        """What the table is waiting for from this player, as a sentence. It is empty for the GM."""
        state = self.state
        if self.seat.gm:
            return ""
        for roll in state.open_rolls.values():
            if (awaited := state.fighter(awaited_fighter(state, roll))) and self.seat.holds(awaited.id):
                damage = None if isinstance(roll, OpenTask) else roll.damage
                to_do = _TO_DO[roll.stage] if damage is None else f"absorb {damage} damage"
                return f"Your move, {awaited.name}: {to_do}."
        fighter = state.fighter(state.fight.turn) if state.fight else None
        if fighter is None or not self.seat.holds(fighter.id) or state.open_rolls:
            return ""
        if not fighter.active:
            return f"{fighter.name} is out of the fight. End the turn."
        if fighter.acted:
            return f"{fighter.name} has acted. End the turn when you are done."
        return f"Your turn, {fighter.name}."


def may_reverse(view: CampaignView, seat: Seat, request: Moment, redo: bool) -> bool:
    """A player undoes only their own request, and redoes only what they undid themself."""
    if seat.gm or request.by != seat.id:
        return seat.gm
    last_changed_by, _ = view.history.versions(request.changed[0])[-1]
    return not redo or last_changed_by.by == seat.id
