"""The flow of a roll at the live table: one tap does all that needs nobody's choice."""

from msgspec.structs import replace

from commands.flow.runner import RollRunner
from commands.flow.steps import Question
from commands.request.capacity import MAX_PLAYERS_COMMANDS
from commands.write.play import SeatPlay
from events.commands import StoryCommand
from events.commands.attacks import Attack
from events.commands.base import Sender, typed_dice
from events.commands.rolls import Defend, Resolve
from events.commands.story import FollowUp
from events.ids import FighterId, RollId
from projections.open_rolls import Stage
from projections.queries.roll_defaults import usual_defender
from projections.queries.rolls import matching_undone_roll
from projections.state import Fighter, State


class CarryOn(StoryCommand, frozen=True, tag="carry_on"):
    """Ends a request, to carry on the roll of the command before it. No client can send it, and it is never stored."""

    sender = Sender.ANY  # each step is checked by itself
    draws = True

    defense: Defend | None = None  # the answer, if a target has to defend
    only: FighterId | None = None  # of several targets, the one to go on with
    until: Stage | None = None


class SeatRunner(RollRunner):
    """The seat has answered beforehand what it could. Any other question is left for the table."""

    def __init__(self, play: SeatPlay, sent: StoryCommand, asked: CarryOn) -> None:
        self._play, self._sent, self._asked = play, sent, asked
        if typed_dice(sent) is not None:
            self.always_ask = ["damage_dice"]  # they will probably be rolled at the table too

    @property
    def state(self) -> State:
        return self._play.state

    def run(self, roll_id: RollId) -> Question | None:
        """Roll every target's defense, and then take one target at a time. Return the first question that is left."""
        opened = self.state.rolls_opened_with(roll_id) if isinstance(self._sent, Attack) else []
        rolls = [each.id for each in opened if self._asked.only in (None, each.target)] if opened else [roll_id]
        for each in rolls:
            self.carry_on(each, until="resolve")
        return next(filter(None, (self.carry_on(each, self._asked.until) for each in rolls)), None)

    def answer(self, question: Question) -> FollowUp | None:
        defense, target = self._asked.defense, self.state.fighter(question.fighter)
        if question.choice == "defense" and defense and target and (self._play.lens.seat.gm or self._is_ours(target)):
            return replace(defense, attack=question.roll.id)
        return None

    def _is_ours(self, target: Fighter) -> bool:
        """Return whether a player rolls this target's defense, as they do for the nameless foes in their sight."""
        has_room = len(self._play.actions) < MAX_PLAYERS_COMMANDS
        return has_room and target.nameless and target.side == "opposition" and target.id not in self._play.secrets

    def perform(self, step: FollowUp) -> bool:
        if isinstance(step, Defend | Resolve) and self._wants_same_dice(step):
            step = replace(step, same_dice=True)
        self._play.perform(step)
        return True

    def _wants_same_dice(self, step: Defend | Resolve) -> bool:
        """An attack that takes its undone dice again does so for its further steps too."""
        if not (isinstance(self._sent, Attack) and self._sent.same_dice and step.attack and step.dice is None):
            return False
        roll = self.state.open_rolls[step.attack]
        rolled_for = self.state.fighter(roll.target)
        if rolled_for and isinstance(step, Defend):
            rolled_for = usual_defender(self.state, rolled_for, roll.by, step.skill)
        return bool(rolled_for and matching_undone_roll(self._play.undone_rolls, step.do, rolled_for.id))
