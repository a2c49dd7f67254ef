"""Every throw of the dice, and the actions that each belongs to."""

from typing import assert_never

from msgspec import Struct

from events.ids import ActionId, FighterId
from events.ledger import AnyDiceEvent, DiceAssigned, DiceCommitted, DiceRetried, DiceRevealed, DiceRolled
from events.log.codec import Record
from events.story.attacks import DamageRolled
from events.story.rolls import AspectInvoked, RollMade
from events.values import Dice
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
    """The dice that an action used and whom they were for: the roller, or the target of damage dice."""
    for event in action.events:
        if isinstance(event, RollMade | AspectInvoked) and event.dice:
            return event.fighter, event.dice
        if isinstance(event, DamageRolled):
            return event.target, event.dice
    return None


class Throws:
    def __init__(self) -> None:
        self.by_seq: dict[int, Throw] = {}
        self.own: dict[ActionId, tuple[Throw, ...]] = {}
        self.extra: dict[ActionId, tuple[Throw, ...]] = {}  # added when a correction needed more
        self.first_try: dict[ActionId, ActionId] = {}
        self.second_try: dict[ActionId, ActionId] = {}
        self.seeds: dict[str, tuple[int, str]] = {}  # by commitment: the revealing record, and the seed in hex

    def of(self, action: ActionId) -> tuple[Throw, ...]:
        return self.own.get(action, ()) + self.extra.get(action, ())

    def add(self, record: Record, event: AnyDiceEvent, commitment: str | None) -> None:
        match event:
            case DiceRolled():
                throw = self.by_seq[record.seq] = throw_of(record.seq, event, commitment)
                self.own[record.action] = (*self.own.get(record.action, ()), throw)
            case DiceAssigned():
                pool = self.extra if event.extra else self.own
                pool[event.action] = (*pool.get(event.action, ()), self.by_seq[event.record])
            case DiceRetried():
                self.first_try[record.action] = event.first
                self.second_try[event.first] = record.action
            case DiceRevealed() if commitment:
                self.seeds[commitment] = (record.seq, event.seed)
            case DiceRevealed() | DiceCommitted():
                pass
            case _:
                assert_never(event)
