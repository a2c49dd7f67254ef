"""Paying for a stunt, with a roll or without, and giving it back."""

from collections.abc import Sequence

from commands.decide.context import Context
from events.commands.stunts import UseStunt
from events.errors import Refused
from events.ids import RollId
from events.story.points import PointsChanged, PoolChanged
from events.story.stunts import StuntApplied, StuntUsed
from events.values import Modifier, Role, Stunt
from projections.fighter import Fighter
from projections.open_rolls import OpenAttack, OpenTask
from projections.queries.attacks import serves_another
from projections.queries.stunts import stunt_blocker, stunts_named


def _spend(context: Context, fighter: Fighter, stunt: Stunt, field: str, always_emit: bool) -> bool:
    """Count a stunt's use and pay its cost. Return True if the GM's pool paid."""
    if blocker := stunt_blocker(context.state, context.fighter(fighter.id), stunt):
        raise Refused(blocker, field)
    if always_emit or stunt.per or stunt.cost:
        context.emit(StuntUsed(fighter.id, stunt.name, stunt.per))
    return bool(stunt.cost) and context.pay(fighter.id, -stunt.cost, "stunt")


def use_stunt(context: Context, command: UseStunt) -> None:
    fighter = context.able(command.by)
    (stunt,) = stunts_named(fighter, [command.stunt], "stunt")
    _spend(context, fighter, stunt, "stunt", always_emit=True)


def apply_stunts(context: Context, roll: RollId, role: Role, fighter: Fighter, names: Sequence[str]) -> list[Modifier]:
    """Spend the stunts of a roll, and return their modifiers. Call it before the dice are drawn."""
    ticked = stunts_named(fighter, names)
    for stunt in ticked:
        from_pool = _spend(context, fighter, stunt, "stunts", always_emit=False)
        if stunt.per or stunt.damage or stunt.cost:
            context.emit(
                StuntApplied(roll, role, fighter.id, stunt.name, stunt.per, stunt.damage, stunt.cost, from_pool)
            )
    return [Modifier("stunt", stunt.bonus, stunt.name) for stunt in ticked]


def give_back_stunts(context: Context, roll: OpenAttack | OpenTask) -> None:
    """Refund a cancelled roll's stunts. The attacker's stay spent if the roll serves or served another target."""
    serves = isinstance(roll, OpenAttack) and serves_another(context.state, roll)
    for each in roll.stunts:
        if each.fighter not in context.state.fighters or (serves and each.role == "action"):
            continue
        renewed = each.per == "exchange" and roll.begun_in != context.state.period("exchange")
        if each.cost or (each.per and not renewed):
            context.emit(StuntUsed(each.fighter, each.stunt, None if renewed else each.per, -1))
        if each.cost:
            context.emit(
                PoolChanged(each.cost, "stunt") if each.from_pool else PointsChanged(each.fighter, each.cost, "stunt")
            )
