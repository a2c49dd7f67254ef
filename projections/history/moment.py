"""One request in the log, and how the campaign stood once it was written."""

from msgspec import Struct, field

from events import ids
from events.ids import ActionId, SeatId
from projections.history.ledger import Ledger
from projections.history.story import Action, Step


class Stack(Struct, frozen=True, eq=False):
    """The requests that undo, or redo, would reach in turn."""

    top: "Moment"
    below: "Stack | None"


class Moment(Struct, eq=False):
    seq: int = 0  # of the request's last record
    hash: str = ""
    request: str = ""
    by: SeatId = ids.GM_SEAT
    at: str = ""
    actions: tuple[Action, ...] = ()  # what was asked for, without the rewrites that followed from it
    changed: tuple[ActionId, ...] = ()  # the lines of the story that it added, rewrote, struck or restored
    step: Step | None = None  # the last of the story
    undo: Stack | None = None
    redo: Stack | None = None
    ledger: Ledger = field(default_factory=Ledger)
    undone_rolls: tuple[Action, ...] = ()  # taken back in this exchange, with dice that nothing has used again
    reworded: str = ""  # the hash of the last request that could change how an earlier line reads

    @property
    def receipt(self) -> str:
        return f"{self.seq}:{self.hash}"

    @property
    def asked(self) -> Action:
        """The request's last action: its only one, if it was not play."""
        return self.actions[-1]

    def __repr__(self) -> str:
        return f"Moment(seq={self.seq})"
