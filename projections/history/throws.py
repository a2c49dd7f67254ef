"""Every throw of the dice, and the actions that each belongs to."""

from collections.abc import Iterable
from typing import assert_never

from msgspec import Struct

from events.ids import ActionId, FighterId
from events.ledger import AnyDiceEvent, DiceAssigned, DiceCommitted, DiceRetried, DiceRevealed, DiceRolled
from events.log.codec import Record
from events.story.attacks import DamageRolled
from events.story.rolls import AspectInvoked, RollMade
from events.values import Dice
from projections.history.not_loaded import NotLoaded, check_loaded
from projections.history.story import Action
from rules import dice


class Throw(Struct, frozen=True, gc=False):
    """One `dice.rolled` record."""

    seq: int
    count: int
    total: int
    faces: str | None
    number: int | None = None  # None for dice rolled at the table
    commitment: str | None = None

    @property
    def server(self) -> bool:
        return self.number is not None


def throw_of(seq: int, event: DiceRolled, commitment: str | None) -> Throw:
    if event.faces is None:
        return Throw(seq, event.count or 0, event.total or 0, None)
    return Throw(
        seq, len(event.faces), dice.total(event.faces), event.faces, event.number, commitment if event.number else None
    )


def dice_of(action: Action) -> tuple[FighterId, Dice] | None:
    """Return the dice that an action used and whom they were for: the roller, or the target of damage dice."""
    for event in action.events:
        if isinstance(event, RollMade | AspectInvoked) and event.dice:
            return event.fighter, event.dice
        if isinstance(event, DamageRolled):
            return event.target, event.dice
    return None


class Throws:
    """It only grows. `snapshot_seq` is the last record that is not loaded."""

    def __init__(self, snapshot_seq: int = 0) -> None:
        self._snapshot_seq = snapshot_seq
        self._by_seq: dict[int, Throw] = {}
        self._own: dict[ActionId, tuple[Throw, ...]] = {}
        self._added: dict[ActionId, tuple[Throw, ...]] = {}
        self._first_try: dict[ActionId, ActionId] = {}
        self._second_try: dict[ActionId, ActionId] = {}
        self._seeds: dict[str, tuple[int, str]] = {}  # by commitment: the revealing record, and the seed in hex

    def _check(self, action: ActionId) -> ActionId:
        if self._snapshot_seq and action not in self._own:
            check_loaded(action, self._snapshot_seq)
        return action

    def __contains__(self, seq: int) -> bool:
        return seq in self._by_seq

    def at(self, seq: int) -> Throw:
        if seq <= self._snapshot_seq:
            raise NotLoaded
        return self._by_seq[seq]

    def own(self, action: ActionId) -> tuple[Throw, ...]:
        return self._own.get(self._check(action), ())

    def added(self, action: ActionId) -> tuple[Throw, ...]:
        """Return the throws that were added to an action when a correction needed more dice."""
        return self._added.get(self._check(action), ())

    def of(self, action: ActionId) -> tuple[Throw, ...]:
        return self.own(action) + self._added.get(action, ())

    def owners(self, throws: Iterable[Throw]) -> list[ActionId]:
        """Return the actions, standing or not, that have any of these throws as their own."""
        wanted = set(throws)
        return [action for action, own in list(self._own.items()) if not wanted.isdisjoint(own)]

    def first_try(self, action: ActionId) -> ActionId | None:
        """Return the undone roll that this action rolled again with new dice."""
        return self._first_try.get(self._check(action))

    def second_try(self, action: ActionId) -> ActionId | None:
        """Return the action that rolled this undone one again with new dice."""
        return self._second_try.get(self._check(action))

    def seed_of(self, throw: Throw, seq: int) -> str | None:
        """Return the seed that a throw was drawn from, in hex, if it had been revealed by this record."""
        revealed_at, seed = self._seeds.get(throw.commitment or "", (0, None))
        return seed if revealed_at <= seq else None

    def add(self, record: Record, event: AnyDiceEvent, commitment: str | None) -> None:
        match event:
            case DiceRolled():
                throw = self._by_seq[record.seq] = throw_of(record.seq, event, commitment)
                self._own[record.action] = (*self._own.get(record.action, ()), throw)
            case DiceAssigned():
                pool = self._added if event.extra else self._own
                pool[event.action] = (*pool.get(self._check(event.action), ()), self.at(event.record))
            case DiceRetried():
                self._first_try[record.action] = self._check(event.first)
                self._second_try[event.first] = record.action
            case DiceRevealed() if commitment:
                self._seeds[commitment] = (record.seq, event.seed)
            case DiceRevealed() | DiceCommitted():
                pass
            case _:
                assert_never(event)
