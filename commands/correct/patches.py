"""What a correction would change, and what stands in its way."""

from msgspec import Struct

from events.commands import StoryCommand
from events.errors import Stale
from events.ids import ActionId, RollId
from projections.history.story import Action
from projections.state import State
from rules.options import RulesVersion

MOVED_ON = "Play has moved on since that preview. Look at this fresh one."


class Conflict(Struct, frozen=True):
    action: ActionId
    cause: str
    command: StoryCommand
    state: State  # just before it, in the corrected story
    rules: RulesVersion  # by which it is decided
    dice: int = 0  # how many are missing, if that is the trouble
    follows: bool = False  # from an earlier conflict in the same roll, and may vanish with it
    roll: RollId | None = None  # that waits for a choice, if that is the trouble
    advice: str = ""  # which a page gives as buttons

    @property
    def reason(self) -> str:
        return f"{self.cause} {self.advice}".rstrip()


class Change(Struct, frozen=True):
    action: ActionId
    old: Action | None
    new: Action | None
    after: ActionId | None


class Patch(Struct, frozen=True):
    changes: tuple[Change, ...]
    conflicts: tuple[Conflict, ...]
    state: State  # as it would stand
    token: str
    needless: tuple[ActionId, ...] = ()  # absorptions that take more than their eased hit calls for
    moved: tuple[ActionId, ...] = ()  # absorptions whose consequences are now someone else's
    settles: tuple[ActionId, ...] = ()  # disputes


class Unsettled(Stale):
    """A correction that cannot be written as it is. It carries a fresh preview."""

    def __init__(self, message: str, patch: Patch) -> None:
        super().__init__(message)
        self.patch = patch
