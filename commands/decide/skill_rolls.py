"""Making one side's roll: its modifiers, its dice, and the action that it takes."""

from operator import attrgetter

from commands.decide.context import Context
from commands.decide.stunts import apply_stunts
from events.commands.base import SkillRoll
from events.errors import Refused
from events.ids import RollId
from events.story.rolls import ModifiersApplied, RollMade
from events.story.turns import FighterActed, FullDefenseEnded
from events.values import Modifier, Role
from projections.fighter import Fighter
from projections.queries.rolls import skill_name, standing_modifiers
from rules import skills

_VALUE = attrgetter("value")


def take_action(context: Context, fighter: Fighter, helping: bool = False) -> None:
    """Use up a fighter's action. Acting out of turn, or twice, is noted and never refused."""
    fight = context.state.fight
    if fight is None:
        return
    if fighter.guard is not None:
        context.emit(FullDefenseEnded(fighter.id))
    if fight.is_scene:
        return
    in_turn = helping or fight.turn == fighter.id
    context.emit(FighterActed(fighter.id, "twice" if fighter.acted else None if in_turn else "out_of_turn"))


def _teamwork(context: Context, leader: Fighter, skill: str, helpers: tuple[str, ...]) -> list[Modifier]:
    found = []
    anyone = context.rules.anyone_helps_in_accelerated and context.state.preset == "accelerated"
    for helper in map(context.acting, map(context.able, helpers)):
        if helper.id == leader.id:
            raise Refused(f"{leader.name} is making the roll, so cannot also help with it.", "helpers")
        if skills.rating(helper.sheet.skills, skill) < 1 and not anyone:
            raise Refused(f"{helper.name} needs {skill} at +1 or more to help.", "helpers")
        found.append(Modifier("helper", 1, helper.id))
    cap = max(0, skills.rating(leader.sheet.skills, skill))
    if context.state.preset == "condensed" and len(found) > cap:
        found.append(Modifier("teamwork_cap", cap - len(found)))
    return found


def make_roll(
    context: Context,
    roll: RollId,
    role: Role,
    fighter: Fighter,
    skill: str,
    command: SkillRoll,
    is_action: bool = True,
) -> None:
    """Roll a skill with its modifiers. Call it after every other guard: it draws the dice."""
    skill = skill_name(fighter, skill)
    modifiers = standing_modifiers(fighter, skill, role, is_action and context.state.fight is not None)
    if command.stunts:
        modifiers += apply_stunts(context, roll, role, fighter, command.stunts)
    if command.helpers:
        modifiers += _teamwork(context, fighter, skill, command.helpers)
    if command.bonus:
        modifiers.append(Modifier("bonus", command.bonus))
    dice = context.dice.roll(4, fighter.id)
    context.emit(
        RollMade(roll, role, fighter.id, skill, dice, sum(map(_VALUE, modifiers))),
        ModifiersApplied(roll, role, fighter.id, tuple(modifiers)),
    )
    if role == "action" and is_action:
        take_action(context, fighter)
        for helper in command.helpers:
            take_action(context, context.fighter(helper), helping=True)
