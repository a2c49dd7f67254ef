"""One rehearsed fight, and the counts over many."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from msgspec import Struct, field

from commands.decide.sandbox import Sandbox
from commands.rehearse import policy
from events import ids
from events.commands.plans import Reinforce
from events.commands.rolls import Resolve
from events.commands.shields import Recharge
from events.commands.turns import NextTurn
from events.ids import FighterId
from events.values import Side
from projections.open_rolls import OpenAttack
from projections.queries.plans import waiting_waves
from projections.queries.shields import recharge_blocker
from projections.state import Fighter, State
from rules.dice import INVOKE
from rules.slots import GEAR_SLOTS

MAX_EXCHANGES = 50  # a fight that lasts longer is cut off


class Setup(Struct, frozen=True):
    """A fight that is ready for its first turn."""

    state: State
    actions: int  # decided on the way there
    invokes: bool


class Counts(Struct):
    """Whole numbers, so that adding them in any order gives the same."""

    fights: int = 0
    won: int = 0
    lost: int = 0
    exchanges: int = 0
    exchanges_squared: int = 0
    wounded: Counter[FighterId] = field(default_factory=Counter)
    taken_out: Counter[FighterId] = field(default_factory=Counter)

    def add(self, other: "Counts") -> None:
        for name in self.__struct_fields__:
            setattr(self, name, getattr(self, name) + getattr(other, name))


def _attack(sandbox: Sandbox, tactics: policy.Tactics, fighter: Fighter, target: Fighter, invokes: bool) -> None:
    assert sandbox.state.fight
    harm = sandbox.state.fight.conflict
    roll = ids.roll(sandbox.act(tactics.attack(sandbox.state, fighter, target, harm)))
    sandbox.act(tactics.defense(sandbox.state, roll, target, harm))
    for who, turning in ((fighter, range(-INVOKE, 0)), (target, range(INVOKE))) if invokes else ():
        attack = sandbox.state.open_rolls[roll]
        assert isinstance(attack, OpenAttack)
        if attack.shifts in turning and (invoke := policy.invoke(sandbox.state, roll, sandbox.state.fighters[who.id])):
            sandbox.act(invoke)
    sandbox.act(Resolve(roll))
    if isinstance(landed := sandbox.state.open_rolls.get(roll), OpenAttack):
        sandbox.act(policy.absorption(sandbox.state, landed))


def _standing(state: State) -> set[Side]:
    return {each.side for each in state.lineup if each.active and each.combatant}


def _fight(sandbox: Sandbox, tactics: policy.Tactics, invokes: bool) -> set[Side]:
    """Returns the sides that are left."""
    while (fight := sandbox.state.fight) and fight.turn and fight.exchange <= MAX_EXCHANGES:
        while (left := _standing(sandbox.state)) == {"players"} and (waves := waiting_waves(sandbox.state)):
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
        _attack(sandbox, tactics, fighter, target, invokes)
    return _standing(sandbox.state)


def play(setup: Setup, tactics: policy.Tactics, seed: int, numbers: Iterable[int]) -> Counts:
    """Each fight's dice follow from the seed and its number alone, so every variant meets the same luck."""
    counts = Counts()
    for number in numbers:
        sandbox = Sandbox(setup.state, Random(f"{seed} {number}"), setup.actions)
        left, end = _fight(sandbox, tactics, setup.invokes), sandbox.state
        assert end.fight
        exchanges = min(end.fight.exchange, MAX_EXCHANGES)
        counts.fights += 1
        counts.won += left == {"players"}
        counts.lost += "players" not in left
        counts.exchanges += exchanges
        counts.exchanges_squared += exchanges**2
        fresh = (each for each in end.aspects.values() if each.id not in setup.state.aspects)
        counts.wounded.update(
            {each.fighter for each in fresh if each.fighter and each.slot and each.slot not in GEAR_SLOTS}
        )
        counts.taken_out.update(each.id for each in end.lineup if not each.active)
    return counts
