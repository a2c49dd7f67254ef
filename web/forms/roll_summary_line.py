"""The line above a roll's button that says what it would roll, such as "Shoot +4 against Athletics +1"."""

from werkzeug.datastructures import MultiDict

from commands.request.sanitizing import typed_number
from events.ids import ContestId
from events.values import Harm, Weapon
from projections.fighter import Fighter
from projections.matchups import weapon_of
from projections.queries import roll_defaults
from projections.queries.attacks import targets_of
from projections.queries.rolls import ratings, skill_name
from projections.queries.weapons import also_caught, is_out_of_range
from projections.words import counted, listed
from rules import skills
from web.forms.context import FormContext

_MOST_DEFENSES = 3


def _rated(fighter: Fighter, skill: str) -> str:
    return f"{skill_name(fighter, skill)} {skills.signed(skills.rating(ratings(fighter), skill))}"


def _defense(context: FormContext, defender: Fighter, target: Fighter, skill: str | None) -> str:
    if context.state.sheet_hidden(defender.id) and not context.seat.gm:
        return "a hidden sheet"
    if skill is None:
        return f"a skill that {defender.name} will choose"
    return _rated(defender, skill) if defender is target else f"{defender.name}’s {_rated(defender, skill)}"


def _warnings(context: FormContext, weapon: Weapon, targets: list[Fighter], blasts: bool) -> str:
    """Return the sentences that say who is out of range, and who else a blast would catch."""
    state, fighter, said = context.state, context.fighter(), []
    if far := [each.name for each in targets if is_out_of_range(state, weapon, fighter, each)]:
        reach = counted(weapon.range, "zone") if weapon.range else "only its own zone"
        said.append(f"Out of range{f' for {listed(far)}' if targets[1:] else ''}: it reaches {reach}")
    if blasts and (caught := also_caught(state, weapon, fighter, targets[0])):
        names = (f"{each.name} (ally)" if each.side == fighter.side else each.name for each in caught)
        said.append(f"The blast also catches {listed(names)}")
    return "".join(f". {each}" for each in said) + ("." if said else "")


def of_attack(context: FormContext, typed: MultiDict[str, str]) -> str:
    state, fighter, skill = context.state, context.fighter(), typed.get("skill", "")
    harm: Harm = "mental" if typed.get("harm") == "mental" else "physical"
    weapon = typed.get("weapon", "") if harm == "physical" else ""
    if not skill:
        return f"Choose the skill for {weapon or 'this attack'}. It will be remembered."
    able = targets_of(state, fighter)
    if typed.get("zone"):
        targets = [each for each in able if each.zone == typed["zone"]]
    else:
        targets = [each for each in able if each.id in (typed.get("target"), *typed.getlist("also"))]
    defenses = []
    for target in targets:
        defender = roll_defaults.usual_defender(state, target, fighter.id, typed.get("defense"))
        chosen = typed.get("defense") or roll_defaults.defense_skill(state, defender, target, harm, skill)
        said = _defense(context, defender, target, chosen)
        defenses.append(f"{said} ({target.name})" if targets[1:] else said)
    against = f"{len(defenses)} defenses" if defenses[_MOST_DEFENSES:] else listed(defenses)
    how = ", for mental harm" if harm == "mental" else ""
    if armed := weapon_of(state, fighter, weapon):
        blasts = len(targets) == 1 and not (typed.get("zone") or typed.get("alone"))
        how = f", with {armed[0].name}{_warnings(context, armed[0], targets, blasts)}"
    return f"{_rated(fighter, skill)} against {against}{how}" if against else f"{_rated(fighter, skill)}{how}"


def of_task(context: FormContext, typed: MultiDict[str, str]) -> str:
    state, fighter, skill = context.state, context.fighter(), typed.get("skill", "")
    contest = ContestId(typed["contest"]) if typed.get("contest") else None
    if not skill:
        return "Choose the skill for this contest. It will be remembered." if contest else ""
    if target := state.fighter(typed.get("opponent")):
        defender = roll_defaults.usual_defender(state, target, fighter.id)
        opposing = roll_defaults.opposing_skill(state, defender, target, skill, contest)
        return f"{_rated(fighter, skill)} against {_defense(context, defender, target, opposing)}"
    if (difficulty := typed_number(typed.get("difficulty", ""))) is not None:
        return f"{_rated(fighter, skill)} against {skills.on_ladder(difficulty)}"
    return _rated(fighter, skill)
