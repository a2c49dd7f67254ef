"""The dice of an action that is decided again. Nothing is ever rolled here."""

from commands.request.draft import Draft, first_of
from events.commands import StoryCommand
from events.commands.base import typed_dice
from events.commands.rolls import Defend, Resolve
from events.commands.story import roll_of
from events.errors import Refused
from events.ids import ActionId, FighterId, RollId, opener
from events.ledger import DiceAssigned
from events.values import Dice
from projections.history.campaign_view import CampaignView
from projections.history.throws import Throw, dice_of
from projections.words import counted
from rules.dice import read


class DiceMissing(Refused):
    def __init__(self, message: str, count: int) -> None:
        super().__init__(message)
        self.count = count


class RecordedRoller:
    """`fresh` means that the command's typed dice come with the correction, and must fit exactly."""

    def __init__(
        self,
        view: CampaignView,
        draft: Draft,
        correction: ActionId,
        action: ActionId,
        command: StoryCommand,
        fresh: bool,
    ) -> None:
        self.view, self.draft, self.correction, self.action, self.command = view, draft, correction, action, command
        self.typed = typed_dice(command)
        self.fresh = fresh and self.typed is not None

    def none_due(self) -> None:
        if self.fresh:
            raise Refused("No dice are due here, so leave them out.", "dice")

    def roll(self, count: int, fighter: FighterId) -> Dice:
        pool = self._typed_now(count) if self.fresh else self._recorded()
        dice = first_of(pool, count)
        if missing := count - dice.count:
            needs = counted(count, "die", "dice")
            if not pool:
                raise DiceMissing(f"It needs {needs}, and none were rolled.", missing)
            rolled = f"{counted(dice.count, 'was', 'were')} rolled"
            had = "only a total was typed for it" if pool[0].faces is None else rolled
            raise DiceMissing(f"It now needs {needs}, and {had}. Add {counted(missing, 'die', 'dice')}.", missing)
        return dice

    def _matches(self, throw: Throw) -> bool:
        typed = read(self.typed, throw.count) if isinstance(self.typed, str) else self.typed
        return not throw.server and typed == (throw.total if throw.faces is None else throw.faces)

    def _recorded(self) -> list[Throw]:
        throws = self.view.history.throws
        latest = self.view.latest(self.action)
        used = dice_of(latest) if latest else None
        own = throws.own(self.action)
        if self.typed is not None:
            own = tuple(filter(self._matches, own))[-1:]
        elif used and len(own) > 1 and all(not throw.server for throw in own):
            own = tuple(throw for throw in own if throw.seq in used[1].records) or own
        return [*(own or self._inherit()), *throws.added(self.action)]

    def _dice_of_struck_step(self) -> tuple[Throw, ...]:
        """Return the dice of a struck step whose place this one takes, so that striking is no way to reroll."""
        if not isinstance(self.command, Defend | Resolve) or self.view.latest(self.action):
            return ()
        for other in reversed(self.view.history.steps_of_roll(opener(self.command.attack or RollId("")))):
            struck = self.view.latest(other)
            if struck and type(struck.command) is type(self.command) and roll_of(struck.command) == self.command.attack:
                throws = self.view.history.throws.of(other)
                return () if set(self.view.users_of(throws)) - {other} else throws
        return ()

    def _inherit(self) -> tuple[Throw, ...]:
        inherited = self._dice_of_struck_step()
        self.draft.add(self.correction, *(DiceAssigned(self.action, throw.seq) for throw in inherited))
        return inherited

    def _typed_now(self, count: int) -> list[Throw]:
        known = self.view.history.throws.of(self.action)
        if any(throw.server for throw in (*known, *self._dice_of_struck_step())):
            raise Refused("The server rolled these dice, and they cannot be edited.", "dice")
        own = self.view.history.throws.own(self.action)
        same = [throw for throw in own if self._matches(throw)][-1:]
        if same and same[0].count == count:
            return same
        throw = self.draft.throw(self.correction, count, self.typed)
        self.draft.add(self.correction, DiceAssigned(self.action, throw.seq))
        return [throw]
