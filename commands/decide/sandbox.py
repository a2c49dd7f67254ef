"""Deciding commands on a state in memory, with no log and with dice of its own."""

from random import Random

from commands.decide import decide
from commands.decide.start_plan import start_plan, written_out
from commands.request.binding import bind
from events import ids
from events.commands.base import StoryCommand
from events.commands.encounter import Close
from events.commands.plans import Prepare, Reinforce, Start
from events.commands.rolls import Cancel
from events.ids import ActionId, FighterId
from events.values import Dice
from projections.state import State

_FIRST_ACTION = 10**11  # past any in a log, so that no id is made twice
_FACES = (-1, 0, 1)


class Sandbox:
    def __init__(self, state: State, rng: Random | None = None, actions: int = 0) -> None:
        """`actions` is how many were decided in another sandbox, on the way to this state."""
        self.state, self.rng, self.actions = state, rng or Random(0), actions

    def roll(self, count: int, fighter: FighterId) -> Dice:
        return Dice((), count, sum(self.rng.choices(_FACES, k=count)))

    def none_due(self) -> None:
        """Do nothing, since nobody types dice here."""

    def act(self, command: StoryCommand) -> ActionId:
        """Decide a command that is already bound, and return its action's id."""
        self.actions += 1
        action = ids.action_at(_FIRST_ACTION + self.actions)
        self.state = decide(self.state, action, command, self)[1]
        return action

    def perform(self, command: StoryCommand) -> ActionId:
        """Bind and decide a command. For a `start` or a `reinforce`, also play out the plan's actions."""
        bound = bind(self.state, command)
        action = self.act(bound)
        if isinstance(bound, Start | Reinforce):
            start_plan(self, bound)
        return action

    def start(self, plan: Prepare, party: tuple[FighterId, ...] | None = None) -> None:
        """Start a plan, after cancelling any open rolls and closing any open encounter."""
        for roll in list(self.state.open_rolls):
            self.act(Cancel(roll))
        if self.state.fight:
            self.act(Close())
        self.perform(Start(plan.name, party, plan=written_out(self.state, plan)))
