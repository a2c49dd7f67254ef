"""The forms that amend an action of the story, or insert a forgotten one after it."""

from collections.abc import Mapping
from dataclasses import replace

import msgspec
from werkzeug.datastructures import MultiDict

from commands.correct.requested_edits import next_insertion
from commands.request.parsing import parse_command
from events import ids
from events.commands.attacks import Attack
from events.commands.story import STORY_COMMANDS
from events.errors import Missing, Refused
from events.ids import ActionId
from events.values import Harm
from projections.history import story
from projections.history.campaign_view import CampaignView
from projections.history.story import Action
from projections.lens.visibility import Lens
from projections.matchups import weapon_of
from projections.queries.roll_defaults import UsualAttack, usual_attack
from projections.queries.rule_sets import SAVED
from projections.state import State
from web.board.board import Board
from web.forms import FORMS, form_for
from web.forms.context import FormContext
from web.forms.model import Form, Values

_STEPS = {"defend": ["invoke", "defend"], "resolve": ["invoke", "resolve"], "absorb": ["absorb"]}
_OFFERED = {do: kind.insertable for do, kind in STORY_COMMANDS.items() if kind.insertable}
_ACTOR_FIELDS = ("weapon", "stunts", "helpers")  # what goes with the fighter who acts


def actions_of_roll(view: CampaignView, action: Action) -> list[Action]:
    """Return the standing actions of this action's roll, in order. Its opener and itself are always included."""
    opener = story.opener_of(action)
    standing = filter(view.standing, view.history.steps_of_roll(opener))
    found = map(view.latest, sorted({opener, action.id, *standing}, key=ids.place))
    return [each for each in found if each]


def state_before(view: CampaignView, action: ActionId) -> State:
    return story.state_after(story.split(view.moment.step, action)[0])


def state_after(view: CampaignView, action: ActionId) -> State:
    return state_before(view, next_insertion(view, action))


def past_form(lens: Lens, action: ActionId, command: Values, state: State) -> Form | None:
    """Return the form for a command that is already in the story, if it has one. Server dice get no field."""
    if command["do"] == "start":  # the lines that it made are corrected instead
        return None
    try:
        form = form_for(
            command["do"], FormContext(state, lens.seat, command, live=False, ledger=lens.view.moment.ledger)
        )
    except (Missing, Refused):
        return None
    if any(throw.server for throw in lens.view.history.throws.of(action)):
        form = replace(form, fields=[each for each in form.fields if each.name != "dice"])
    return form


def as_sent_by(action: Action, by: str | None) -> Values:
    """Return an action's command as if `by` had made it, without the first fighter's weapon, stunts and helpers."""
    stored: Values = msgspec.to_builtins(action.command)
    if not by or stored.get("by") in (None, by):
        return stored
    return {name: value for name, value in stored.items() if name not in _ACTOR_FIELDS} | {"by": by}


def amend_form(lens: Lens, action: Action, by: str | None = None) -> Form | None:
    stored, state = as_sent_by(action, by), state_before(lens.view, action.id)
    if form := past_form(lens, action.id, stored, state):
        texts: dict[str, str] = {key: each.text for key, each in state.aspects.items()}
        form.add_stored_choices(
            stored, lambda key: texts.get(key) or (key.removeprefix(SAVED) if key.startswith(SAVED) else lens.name(key))
        )
    return form


def with_attacker_defaults(lens: Lens, action: Action, typed: MultiDict[str, str]) -> MultiDict[str, str]:
    """Return what was typed for an attack, with the weapon and the skill of the attacker who was just chosen."""
    typed, state, old = MultiDict(typed), state_before(lens.view, action.id), action.command
    if isinstance(old, Attack) and (fighter := state.fighter(typed.get("by"))):
        harm: Harm = "mental" if typed.get("harm") == "mental" else "physical"
        armed = weapon_of(state, fighter, typed.get("weapon", "")) if harm == "physical" else None
        start = usual_attack(state, fighter, weapon=armed[0].name if armed else None, harm=harm)
        if (fighter.id, harm) == (old.by, old.harm):
            start = UsualAttack(harm, old.weapon, old.skill)
        typed["weapon"], typed["skill"] = start.weapon or "", start.skill or ""
    return typed


def edited_command(form: Form, old: Values, typed: MultiDict[str, str]) -> Values:
    """Return the old command with the form's values, keeping the fields that the form does not show."""
    kept = {name: value for name, value in old.items() if name not in form.keys}
    new = form.command(typed)
    if form.do == "edit":
        new["set"] = {name: value for name, value in old.get("set", {}).items() if name not in form.keys} | new["set"]
    return dict(msgspec.to_builtins(parse_command(kept | new)))


def amend_command(lens: Lens, action: Action, typed: MultiDict[str, str]) -> Values:
    """Return the `amend` command that sets what was changed in the form."""
    form, old = amend_form(lens, action, typed.get("by")), msgspec.to_builtins(action.command)
    if form is None:
        raise Refused("This line has nothing that can be amended.")
    new = edited_command(form, as_sent_by(action, typed.get("by")), typed)
    changes = {name: new.get(name) for name in old | new if new.get(name) != old.get(name)}
    if not changes:
        raise Refused("Nothing was changed yet.")
    return {"do": "amend", "action": action.id, "set": changes}


def insertable(lens: Lens, roll: list[Action]) -> dict[str, str]:
    """Return the labels of what can be inserted, keyed by `DO ROLL AFTER`.

    An invoke goes in as late as it can, and all else after the whole roll.
    """
    found = {}
    for action in roll:
        after = state_after(lens.view, action.id)
        for each in after.open_rolls.values():
            for do in _STEPS[each.stage]:
                if do == "invoke" or action is roll[-1]:
                    found[do, each.id] = action.id, f"{do.capitalize()}, on {Board(lens, after).roll_name(each)}"
    steps = {f"{do} {key} {after}": label for (do, key), (after, label) in found.items()}
    return steps | {f"{do}  {roll[-1].id}": label for do, label in _OFFERED.items()}


def insert_form(lens: Lens, action: Action, asked: Mapping[str, str]) -> tuple[Form, ActionId] | None:
    """Return the form for the chosen insertion, and the action that it goes after."""
    do, roll, after, *_ = *asked.get("insert", "").split(" "), "", ""
    if do not in FORMS:
        return None
    anchor, who = lens.view.latest(ActionId(after)) or action, asked.get("who")
    given = {"by": who, "target": who, "fighter": who, **asked, "attack": roll}
    return form_for(
        do, FormContext(state_after(lens.view, anchor.id), lens.seat, given, live=False, ledger=lens.view.moment.ledger)
    ), anchor.id
