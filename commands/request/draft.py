"""The records of a request before they are written, and the dice that it draws."""

from collections.abc import Sequence
from typing import Protocol

from events.base import Event
from events.errors import Refused
from events.ids import ActionId
from events.ledger import DiceCommitted, DiceRevealed, DiceRolled
from events.log.codec import Entry
from events.values import Dice
from projections.history.moment import Moment
from projections.history.throws import Throw, throw_of
from rules import dice
from rules.options import RULES_VERSION, RulesVersion


class DiceSource(Protocol):
    """Where server dice and seeds come from: the vault in play, the log itself in verification."""

    def faces(self, number: int, count: int) -> str: ...

    def reveal(self) -> str:
        """Return the live seed, in hex."""

    def commit(self) -> str:
        """Make a new seed, and return the commitment to it."""


class Draft:
    def __init__(self, head: Moment, dice_source: DiceSource | None, rules: RulesVersion = RULES_VERSION) -> None:
        """Without `dice_source`, as in a preview, nothing can be drawn."""
        self.entries: list[Entry] = []
        self._dice_source, self.rules = dice_source, rules
        self.rolls = head.ledger.rolls
        self.drawn = 0  # by the server, in this request
        self._seq = head.seq

    @property
    def next_seq(self) -> int:
        return self._seq + len(self.entries) + 1

    @property
    def dice_source(self) -> DiceSource:
        assert self._dice_source, "a preview never rolls"
        return self._dice_source

    def add(self, action: ActionId, *events: Event) -> None:
        self.entries += [(action, event) for event in events]

    def throw(self, action: ActionId, count: int, typed: str | int | None) -> Throw:
        """Log dice rolled at the table, or roll them."""
        if typed is None:
            self.rolls += 1
            self.drawn += 1
            event = DiceRolled("server", self.rolls, self.dice_source.faces(self.rolls, count))
        else:
            try:
                typed = dice.read(typed, count) if isinstance(typed, str) else typed
                dice.check(typed, count)
            except ValueError as error:
                raise Refused(str(error), "dice") from None
            event = (
                DiceRolled("table", faces=typed)
                if isinstance(typed, str)
                else DiceRolled("table", total=typed, count=count)
            )
        throw = throw_of(self.next_seq, event, None)
        self.add(action, event)
        return throw

    def reveal(self, action: ActionId) -> None:
        """Reveal the live seed and commit to the next, so that no roll is ever drawn from a revealed one."""
        self.add(action, DiceRevealed(self.dice_source.reveal(), self.rolls))
        self.add(action, DiceCommitted(self.dice_source.commit()))
        self.rolls = 0


def first_of(throws: Sequence[Throw], count: int) -> Dice:
    """Return the first `count` of these dice, or all there are. A bare total cannot be cut, so may be skipped."""
    records, faces, total, taken = [], "", 0, 0
    for throw in throws:
        if taken == count or (throw.faces is None and throw.count > count - taken):
            continue
        used = (throw.faces or "")[: count - taken]
        records.append(throw.seq)
        faces += used
        total += dice.total(used) if used else throw.total
        taken += len(used) or throw.count
    return Dice(tuple(records), taken, total, faces if len(faces) == taken else None)
