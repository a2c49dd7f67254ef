"""Carrying a roll on, one step at a time, until it ends or a question goes unanswered."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import get_args

from commands.flow.steps import Choice, Question, next_step
from events.commands.story import FollowUp
from events.ids import RollId
from projections.open_rolls import OpenRoll, Stage
from projections.state import State
from rules.editions import LATEST, Edition

STAGES: tuple[Stage, ...] = get_args(Stage)


class RollRunner(ABC):
    """A subclass says who answers a question, and how a step is decided."""

    rules: Edition = LATEST
    always_ask: Collection[Choice] = ()

    @property
    @abstractmethod
    def state(self) -> State:
        """The state after the last step."""

    @abstractmethod
    def answer(self, question: Question) -> FollowUp | None:
        """Return the step that answers a question, or None to leave the roll waiting."""

    @abstractmethod
    def perform(self, step: FollowUp) -> bool:
        """Decide a step. Return False if the roll is not to go on."""

    def volunteered(self, roll: OpenRoll) -> FollowUp | None:
        """Return a step that someone takes without being asked, such as an invoke."""
        return None

    def carry_on(self, roll_id: RollId, until: Stage | None = None) -> Question | None:
        """Bring a roll to its end, or only to a stage. Return the question that it waits for, if that stopped it."""
        while roll := self.state.open_rolls.get(roll_id):
            if until and STAGES.index(roll.stage) >= STAGES.index(until):
                break
            step = self.volunteered(roll) or next_step(self.state, roll, self.rules, self.always_ask)
            if isinstance(step, Question):
                answer = self.answer(step)
                if answer is None:
                    return step
                step = answer
            if not self.perform(step):
                break
        return None
