"""The dialog that a tap on a skill opens: the likeliest roll with it, and the others as tabs."""

from collections.abc import Callable
from dataclasses import replace

from projections.queries.attacks import targets_of
from projections.queries.roll_defaults import awaited_fighter, harm_for
from rules.skills import folded
from web.forms import attacks, rolls, tasks
from web.forms.context import FormContext
from web.forms.model import Form, Tab


def skill_form(context: FormContext) -> Form:
    """Return the form to open. `context.given` has `by`, and may have `skill`, `stunts`, and `to`, the wanted roll."""
    state, fighter = context.state, context.fighter()
    undefended = (each for each in state.open_rolls.values() if each.stage == "defend")
    awaited = next((each for each in undefended if fighter.id in (each.target, awaited_fighter(state, each))), None)
    forms: dict[str, tuple[str, Callable[[FormContext], Form]]] = {}
    if awaited:
        forms["defend"] = "Defend", rolls.defend
    if state.is_fighting(fighter.id) and targets_of(state, fighter):
        forms["attack"] = "Attack", attacks.attack
    forms |= {
        "overcome": ("Overcome", tasks.overcome),
        "create_advantage": ("Advantage", tasks.create_advantage),
        "roll": ("Just roll", tasks.roll),
    }
    skill = context.given.get("skill", "")
    attacking = not skill or folded(skill) == "forceful" or harm_for(state, fighter, skill) is not None
    likely = (context.given.get("to"), "defend", attacking and state.in_conflict and "attack", "overcome")
    do = next(str(each) for each in likely if each in forms)
    query = {name: context.given[name] for name in ("by", "skill", "stunts") if context.given.get(name)}
    chosen: dict[str, str] = {"attack": awaited.id} if awaited and do == "defend" else {}
    form = forms[do][1](replace(context, given=query | chosen))
    form.tabs = [Tab(label, None, query | {"to": key}, key == do) for key, (label, _) in forms.items()]
    form.tabs += tasks.leg_tabs(context)
    return form
