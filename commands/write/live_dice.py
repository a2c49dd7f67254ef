"""The dice of a new action: typed in, drawn by the server, or taken over from the same roll that was just undone."""

from commands.request.draft import Draft, first_of
from events.commands import StoryCommand
from events.commands.base import typed_dice
from events.errors import Refused
from events.ids import ActionId, FighterId
from events.ledger import DiceAssigned, DiceRetried
from events.values import Dice
from projections.history.story import Action
from projections.history.throws import Throws, dice_of
from projections.queries.rolls import matching_undone_roll


class LiveRoller:
    """It takes an undone roll off the list once it has rolled it again."""

    def __init__(
        self,
        draft: Draft,
        throws: Throws,
        undone_rolls: list[Action],
        action: ActionId,
        command: StoryCommand,
        same_dice: bool,
    ) -> None:
        self.draft, self.throws, self.undone_rolls = draft, throws, undone_rolls
        self.action, self.do, self.typed, self.same_dice = action, command.do, typed_dice(command), same_dice

    def none_due(self) -> None:
        if self.typed is not None:
            raise Refused("No dice are due here, so leave them out.", "dice")

    def roll(self, count: int, fighter: FighterId) -> Dice:
        undone = matching_undone_roll(self.undone_rolls, self.do, fighter)
        before = dice_of(undone) if undone else None
        if self.same_dice and (before is None or self.typed is not None):
            fault = "Give dice, or ask for the same ones, but not both." if before else "No such roll was just undone."
            raise Refused(fault, "dice")
        if undone is None or before is None:
            return self._thrown(count)
        self.undone_rolls.remove(undone)
        return self._reused(undone, before[1], count) if self.same_dice else self._second_try(undone, before[1], count)

    def _thrown(self, count: int) -> Dice:
        return first_of([self.draft.throw(self.action, count, self.typed)], count)

    def _second_try(self, undone: Action, before: Dice, count: int) -> Dice:
        """Typing the same total in again is no second try."""
        dice = self._thrown(count)
        if self.typed is None or self.throws.at(before.records[0]).server or dice.total != before.total:
            self.draft.add(self.action, DiceRetried(undone.id))
        return dice

    def _reused(self, undone: Action, before: Dice, count: int) -> Dice:
        pool = list(dict.fromkeys([*map(self.throws.at, before.records), *self.throws.of(undone.id)]))
        self.draft.add(self.action, *(DiceAssigned(self.action, throw.seq) for throw in pool))
        if missing := count - first_of(pool, count).count:
            pool.append(self.draft.throw(self.action, missing, None))
        return first_of(pool, count)
