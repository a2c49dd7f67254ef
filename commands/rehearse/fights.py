"""One rehearsed fight, and the counts over many."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from msgspec import Struct, field

from commands.decide.sandbox import Sandbox
from commands.flow.runner import RollRunner
from commands.flow.steps import Question
from commands.rehearse import policy
from events.commands.plans import Reinforce
from events.commands.shields import Recharge
from events.commands.story import FollowUp
from events.commands.turns import NextTurn
from events.ids import FighterId
from events.values import Side
from projections.fighter import Fighter
from projections.open_rolls import OpenAttack, OpenRoll, OpenTask
from projections.queries.plans import waiting_waves
from projections.queries.shields import recharge_blocker
from projections.state import State
from rules.dice import INVOKE
from rules.slots import GEAR_SLOTS

MAX_EXCHANGES = 50  # a fight that lasts longer is cut off


class Setup(Struct, frozen=True):
    """A fight that is ready to be played."""

    state: State
    actions: int  # decided on the way there
    invokes: bool
    start: State  # what its costs are counted from


class Counts(Struct):
    """Totals over many fights. They are whole numbers, so adding them in any order gives the same."""

    fights: int = 0
    won: int = 0
    lost: int = 0
    costs: Counter[str] = field(default_factory=Counter)
    squares: Counter[str] = field(default_factory=Counter)  # of each fight's costs
    wounded: Counter[FighterId] = field(default_factory=Counter)
    taken_out: Counter[FighterId] = field(default_factory=Counter)

    def add(self, other: "Counts") -> None:
        for name in self.__struct_fields__:
            setattr(self, name, getattr(self, name) + getattr(other, name))


class _PolicyRunner(RollRunner):
    """Carries rolls on, with the policy answering every question."""

    def __init__(self, sandbox: Sandbox, tactics: policy.Tactics, invokes: bool) -> None:
        self._sandbox, self._tactics, self._invokes = sandbox, tactics, invokes
        self._may_invoke: list[tuple[FighterId, range]] = []  # each with the shifts that an invoke would turn

    @property
    def state(self) -> State:
        return self._sandbox.state

    def attack(self, fighter: Fighter, target: Fighter) -> None:
        assert self.state.fight
        if self._invokes:
            self._may_invoke = [(fighter.id, range(-INVOKE, 0)), (target.id, range(INVOKE))]
        attack = self._tactics.attack(self.state, fighter, target, self.state.fight.harm)
        self._sandbox.act(attack)
        self.carry_all_on()

    def carry_all_on(self) -> None:
        for roll in list(self.state.open_rolls):
            self.carry_on(roll)

    def volunteered(self, roll: OpenRoll) -> FollowUp | None:
        while self._may_invoke and roll.stage == "resolve" and roll.target == self._may_invoke[-1][0]:
            assert isinstance(roll, OpenAttack)
            who, turning = self._may_invoke.pop(0)
            who = roll.defense.fighter if who == roll.target and roll.defense else who  # a vehicle's crew
            if roll.shifts in turning and (invoke := policy.invoke(self.state, roll.id, self.state.fighters[who])):
                return invoke
        return None

    def answer(self, question: Question) -> FollowUp | None:
        roll = question.roll
        assert not isinstance(roll, OpenTask)
        match question.choice:
            case "defense":
                return self._tactics.defense(self.state, roll.id, self.state.fighters[roll.target], roll.harm)
            case "absorption":
                return policy.absorption(self.state, roll)
        return question.plain

    def perform(self, step: FollowUp) -> bool:
        self._sandbox.act(step)
        return True


def sides_standing(state: State) -> set[Side]:
    return {each.side for each in state.lineup if each.active and each.combatant}


def _fight(sandbox: Sandbox, tactics: policy.Tactics, invokes: bool) -> set[Side]:
    """Play a fight to its end, and return the sides that are left."""
    runner = _PolicyRunner(sandbox, tactics, invokes)
    runner.carry_all_on()
    last = sandbox.state.fight.exchange + MAX_EXCHANGES if sandbox.state.fight else 0
    while (fight := sandbox.state.fight) and fight.turn and fight.exchange < last:
        while (left := sides_standing(sandbox.state)) == {"players"} and (waves := waiting_waves(sandbox.state)):
            sandbox.perform(Reinforce(waves[0]))
        if len(left) < 2:
            break
        fighter = sandbox.state.fighters[fight.turn]
        if fighter.acted or not fighter.active:
            sandbox.act(NextTurn())
            continue
        if "shield" in fighter.tracks and not recharge_blocker(sandbox.state, fighter, True):
            sandbox.act(Recharge(fighter.id, "supplemental"))
        target = policy.target_of(sandbox.state, fighter, sandbox.rng)
        assert target, "the other side is standing"
        runner.attack(fighter, target)
    return sides_standing(sandbox.state)


def _costs(start: State, end: State, wounded: list[FighterId]) -> dict[str, int]:
    """Return what one fight cost the party. `wounded` has a fighter once for each new consequence."""
    assert start.fight and end.fight
    party = [
        (each, end.fighters[each.id]) for each in start.lineup if each.side == "players" and each.id in end.fighters
    ]
    return {
        "consequences": sum(wounded.count(each.id) for each, _ in party),
        "fate_points": sum(max(0, before.points - after.points) for before, after in party),
        "falls": sum(before.active and not after.active for before, after in party if before.combatant),
        "exchanges": min(end.fight.exchange - start.fight.exchange + 1, MAX_EXCHANGES),
    }


def play(setup: Setup, tactics: policy.Tactics, seed: int, numbers: Iterable[int]) -> Counts:
    """Play the numbered fights, and return their counts.

    Each fight's dice follow from the seed and its number alone, so every variant meets the same luck.
    """
    counts = Counts()
    for number in numbers:
        sandbox = Sandbox(setup.state, Random(f"{seed} {number}"), setup.actions)
        left, end = _fight(sandbox, tactics, setup.invokes), sandbox.state
        counts.fights += 1
        if left == {"players"}:
            counts.won += 1
        elif "players" not in left:
            counts.lost += 1
        fresh = (each for each in end.aspects.values() if each.id not in setup.start.aspects)
        wounded = [each.fighter for each in fresh if each.fighter and each.slot and each.slot not in GEAR_SLOTS]
        for name, cost in _costs(setup.start, end, wounded).items():
            counts.costs[name] += cost
            counts.squares[name] += cost**2
        counts.wounded.update(set(wounded))
        counts.taken_out.update(each.id for each in end.lineup if not each.active)
    return counts
