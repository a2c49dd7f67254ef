"""What goes into a roll, and what an open one allows."""

from collections.abc import Sequence

from events.ids import FighterId
from events.values import Modifier, Role
from projections.fighter import Fighter
from projections.history.story import Action
from projections.history.throws import dice_of
from projections.open_rolls import OpenRoll, OpenTask
from projections.state import State
from rules import skills
from rules.dice import FULL_DEFENSE


def skill_name(fighter: Fighter, skill: str) -> str:
    """Return a skill's name as the sheet or the rule book spells it."""
    if skill in fighter.sheet.skills or skill in skills.CORE or skill in skills.APPROACHES:
        return skill
    wanted, known = skills.folded(skill), (*fighter.sheet.skills, *skills.CORE, *skills.APPROACHES)
    return next((name for name in known if skills.folded(name) == wanted), skill)


def ratings(fighter: Fighter) -> dict[str, int]:
    """Return a fighter's skills as they count now, with a mob's teamwork."""
    return {name: skills.with_teamwork(rating, fighter.members) for name, rating in fighter.sheet.skills.items()}


def standing_modifiers(fighter: Fighter, skill: str, role: Role, is_action: bool = True) -> list[Modifier]:
    """Return the modifiers that a fighter adds to a roll without being asked."""
    rating = skills.rating(fighter.sheet.skills, skill)
    found = [Modifier("skill", rating, skill)]
    if fighter.members and (teamwork := skills.with_teamwork(rating, fighter.members) - rating):
        found.append(Modifier("mob", teamwork))
    if role == "defense" and fighter.guard is not None:
        found.append(Modifier("full_defense", FULL_DEFENSE))
    if role == "action" and is_action and fighter.penalty:
        found.append(Modifier("recharge", -fighter.penalty))
    return found


def matching_undone_roll(undone_rolls: Sequence[Action], do: str, fighter: FighterId) -> Action | None:
    """Return the latest undone roll of this command and fighter, whose dice a new one would use again."""
    like = (old for old in reversed(undone_rolls) if old.command.do == do)
    return next((old for old in like if (used := dice_of(old)) and used[0] == fighter), None)


def is_stranded(state: State, roll: OpenRoll) -> bool:
    """Return whether a roll's next step needs a target who is out of the fight, so that it can only be cancelled."""
    target = state.fighter(roll.target)
    needed = not (isinstance(roll, OpenTask) and roll.stage == "resolve")
    return bool(needed and target and state.fight and not target.active)


def is_plain(roll: OpenRoll) -> bool:
    """Return whether it is a plain roll, which has no opposition."""
    return isinstance(roll, OpenTask) and roll.task.plain


def best_rated(fighter: Fighter, wanted: Sequence[str]) -> str:
    """Return whichever of these skills the fighter rates highest, as the sheet spells it."""
    return skill_name(fighter, max(wanted, key=lambda name: skills.rating(fighter.sheet.skills, name)))


def best_of(state: State, fighter: Fighter, likely: Sequence[str]) -> str:
    """Return the fighter's best of these skills, or their best approach in Accelerated."""
    return best_rated(fighter, skills.APPROACHES if state.preset == "accelerated" else likely)
