"""What happens next on an open roll: a command that needs nobody's choice, or a question for a fighter."""

from collections.abc import Collection
from typing import Literal, assert_never

from msgspec import Struct

from events.commands.harm import Absorb
from events.commands.rolls import Defend, Resolve
from events.ids import FighterId
from projections.fighter import Fighter
from projections.matchups import damage_dice, has_no_share
from projections.open_rolls import OpenAttack, OpenHit, OpenRoll, OpenTask
from projections.queries.attacks import may_trade
from projections.queries.harm import has_choice
from projections.queries.rolls import is_stranded
from projections.queries.tasks import has_minor_cost, may_cost
from projections.state import State
from rules.editions import LATEST, Edition

Step = Defend | Resolve | Absorb
Choice = Literal["cancel", "defense", "trade", "damage_dice", "cost", "absorption"]


class Question(Struct, frozen=True):
    """A choice that someone has to make before a roll can go on."""

    roll: OpenRoll
    choice: Choice
    fighter: FighterId | None  # whose it is. None is the GM
    text: str
    plain: Step  # the step that waits, with nothing chosen


def next_step(
    state: State, roll: OpenRoll, rules: Edition = LATEST, always_ask: Collection[Choice] = ()
) -> Step | Question:
    """Return the command that carries the roll on, or the question that someone must answer first.

    `always_ask` can name `damage_dice`, which the server otherwise rolls, a task's `cost`, and an obvious `absorption`.
    """
    target = state.fighter(roll.target)
    plain = _plain_step(roll)
    if target and is_stranded(state, roll):
        text = f"{target.name} is out of the fight by then, so this roll can only be cancelled."
        return Question(roll, "cancel", None, text, plain)
    match plain:
        case Defend() if target:
            return Question(roll, "defense", target.id, f"{target.name} has to defend.", plain)
        case Resolve() if isinstance(roll, OpenAttack) and not has_no_share(roll, rules):
            return _before_resolving(state, roll, always_ask) or plain
        case Resolve() if "cost" in always_ask and (may_cost(roll) or has_minor_cost(roll)):
            return Question(roll, "cost", roll.by, "The roll can still succeed at a cost.", plain)
        case Absorb() if target and not isinstance(roll, OpenTask):
            return _before_absorbing(state, roll, target, rules, always_ask) or plain
    return plain


def _plain_step(roll: OpenRoll) -> Step:
    match stage := roll.stage:
        case "defend":
            return Defend(roll.id)
        case "resolve":
            return Resolve(roll.id)
        case "absorb":
            return Absorb(roll.id)
        case _:
            assert_never(stage)


def _before_resolving(state: State, roll: OpenAttack, always_ask: Collection[Choice]) -> Question | None:
    if may_trade(roll):
        text = "A hit with style: a shift can be traded for a boost."
        return Question(roll, "trade", roll.by, text, Resolve(roll.id))
    if "damage_dice" in always_ask and damage_dice(state, roll):
        return Question(roll, "damage_dice", roll.by, "The damage dice are still to be rolled.", Resolve(roll.id))
    return None


def _before_absorbing(
    state: State, roll: OpenAttack | OpenHit, target: Fighter, rules: Edition, always_ask: Collection[Choice]
) -> Question | None:
    if "absorption" in always_ask or has_choice(state, roll, rules):
        text = f"{target.name} has to choose how to absorb {roll.damage} damage."
        return Question(roll, "absorption", target.id, text, Absorb(roll.id))
    return None
