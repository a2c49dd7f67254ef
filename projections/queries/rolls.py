"""What goes into a roll, and what an open one is waiting for."""

from collections.abc import Sequence

from events.ids import FighterId
from events.values import Modifier, Role
from projections.history.story import Action
from projections.history.throws import dice_of
from projections.state import Fighter
from rules import skills
from rules.dice import FULL_DEFENSE


def spelled(fighter: Fighter, skill: str) -> str:
    """As the sheet or the rule book spells it."""
    wanted = skills.folded(skill)
    known = (*fighter.sheet.skills, *skills.CORE, *skills.APPROACHES)
    return skill if skill in known else next((name for name in known if skills.folded(name) == wanted), skill)


def standing_modifiers(fighter: Fighter, skill: str, role: Role, is_action: bool = True) -> list[Modifier]:
    """What a fighter adds to a roll without being asked."""
    rating = skills.rating(fighter.sheet.skills, skill)
    found = [Modifier("skill", rating, skill)]
    if fighter.members > 1 and rating >= 1:
        found.append(Modifier("mob", fighter.members - 1))
    if role == "defense" and fighter.guard is not None:
        found.append(Modifier("full_defense", FULL_DEFENSE))
    if role == "action" and is_action and fighter.penalty:
        found.append(Modifier("recharge", -fighter.penalty))
    return found


def undone_like(loose: Sequence[Action], do: str, fighter: FighterId) -> Action | None:
    """The action just taken back whose dice would serve this one."""
    like = (old for old in reversed(loose) if old.command.do == do)
    return next((old for old in like if (used := dice_of(old)) and used[0] == fighter), None)
