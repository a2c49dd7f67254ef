"""Correcting a line of the timeline: the choice, the preview with its conflicts, and the confirmation."""

import json
import secrets
from dataclasses import replace

import msgspec
from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from commands.correct.edits import next_insertion
from commands.correct.patches import Conflict, Patch, Unsettled
from commands.correct.preview import affected, preview
from commands.request.documents import load_json
from commands.request.parsing import parse_command
from events.commands.corrections import AnyCorrection
from events.commands.story import STORY_COMMANDS
from events.errors import FatelogError, Malformed, Missing, Refused
from events.ids import ActionId
from projections.history import story
from projections.history.story import Action
from projections.lens.visibility import Lens
from projections.state import State
from projections.timeline import timeline
from web.board.view import View
from web.forms import FORMS, form_for
from web.forms.model import Asking, Form, Values
from web.http.access import gm_only, visit
from web.http.failures import status_of
from web.http.site import library

blueprint = Blueprint("corrections", __name__, url_prefix="/c/<campaign>/correct/<action>")

_STEPS = {"defend": ["invoke", "defend"], "resolve": ["invoke", "resolve"], "absorb": ["absorb"]}
_OFFERED = {do: kind.insertable for do, kind in STORY_COMMANDS.items() if kind.insertable}


def _action(action_id: ActionId) -> Action:
    if found := visit().table.latest(action_id):
        return found
    raise Missing("There is no such line in the timeline.")


def _state_before(action_id: ActionId) -> State:
    return story.state_after(story.split(visit().table.moment.step, action_id)[0])


def _form(action_id: ActionId, command: Values, state: State) -> Form | None:
    """The form for a command that is already in the story. It offers no dice that the server rolled."""
    here = visit()
    try:
        form = form_for(command["do"], Asking(state, here.seat, command, live=False))
    except (Missing, Refused):
        return None
    if any(throw.server for throw in here.table.history.throws.of(action_id)):
        form = replace(form, fields=[each for each in form.fields if each.name != "dice"])
    return form


def _amend_form(action: Action) -> Form | None:
    stored, state = msgspec.to_builtins(action.command), _state_before(action.id)
    if form := _form(action.id, stored, state):
        texts: dict[str, str] = {key: each.text for key, each in state.aspects.items()}
        form.offer(stored, lambda key: texts.get(key) or visit().lens.name(key))
    return form


def _changed(form: Form, old: Values) -> Values:
    """The command as the form now has it, keeping what the form does not show."""
    kept = {name: value for name, value in old.items() if name not in form.keys}
    new = form.command(request.form)
    if form.do == "edit":
        new["set"] = {name: value for name, value in old["set"].items() if name not in form.keys} | new["set"]
    return dict(msgspec.to_builtins(parse_command(kept | new)))


def _insert_form(action_id: ActionId) -> Form | None:
    do, _, roll = request.values.get("insert", "").partition(" ")
    if do not in FORMS:
        return None
    who = request.values.get("who")
    given = {"by": who, "target": who, "fighter": who} | request.form.to_dict() | {"attack": roll}
    return form_for(
        do, Asking(_state_before(next_insertion(visit().table, action_id)), visit().seat, given, live=False)
    )


def _choice_page(action: Action, error: FatelogError | None = None) -> str:
    here, stored = visit(), msgspec.to_builtins(action.command)
    after = _state_before(next_insertion(here.table, action.id))
    inserting = _insert_form(action.id)
    form = inserting or _amend_form(action)
    steps = {
        f"{do} {each.id}": f"{do.capitalize()}, on {View(here.lens, after).roll_name(each)}"
        for each in after.open_rolls.values()
        for do in _STEPS[each.stage]
    }
    return render_template(
        "corrections/choose.html",
        line=timeline.line(here.lens, action.id),
        action=action.id,
        sealed=here.table.sealed(action.id),
        standing=here.table.standing(action.id) is not None,
        form=form,
        inserting=inserting is not None,
        typed=request.form
        if error and request.form.get("job") in ("amend", "insert")
        else form and form.filled(None if inserting else stored),
        insertable=steps | _OFFERED,
        fighters=after.lineup or list(after.fighters.values()),
        error=error,
    )


@blueprint.get("")
@gm_only
def page(campaign: str, action: ActionId) -> ResponseReturnValue:
    return _choice_page(_action(action))


def _chosen(action: Action) -> Values:
    job = request.form.get("job")
    if job == "insert" and (form := _insert_form(action.id)):
        return {"do": "insert", "after": action.id, "command": form.command(request.form)}
    old = msgspec.to_builtins(action.command)
    if job == "amend" and (form := _amend_form(action)):
        new = _changed(form, old)
        changes = {name: new.get(name) for name in old | new if new.get(name) != old.get(name)}
        if not changes:
            raise Refused("Nothing was changed yet.")
        return {"do": "amend", "action": action.id, "set": changes}
    return {"do": job, "action": action.id}


def _correction(sent: Values) -> AnyCorrection:
    command = parse_command(sent)
    if not isinstance(command, AnyCorrection):
        raise Malformed("That is not a correction.")
    return command


def _preview(sent: Values) -> tuple[Lens, Patch]:
    here = visit()
    table = library().table(here.campaign.id)
    return Lens(table, here.seat), preview(table, here.seat, _correction(sent))


def _again(conflict: Conflict) -> tuple[Form | None, Values]:
    stored = msgspec.to_builtins(conflict.command)
    return _form(conflict.action, stored, conflict.state), stored


def _preview_page(action: ActionId, sent: Values, error: str = "") -> str:
    lens, patch = _preview(sent)
    before, troubled = lens.table.state, {each.action for each in patch.conflicts}
    told = [
        (change.old and timeline.say(lens, change.old), change.new and timeline.say(lens, change.new, patch.state))
        for change in patch.changes
        if change.action not in troubled
    ]
    conflicts = [
        (
            each,
            timeline.say(lens, old) if (old := lens.table.latest(each.action)) else "",
            View(lens, each.state),
            *_again(each),
        )
        for each in patch.conflicts
        if not each.follows
    ]
    return render_template(
        "corrections/preview.html",
        action=action,
        correction=json.dumps(sent),
        patch=patch,
        key=secrets.token_hex(16),
        told=[(old, new) for old, new in told if old != new],
        conflicts=conflicts,
        affected=affected(before, patch.state),
        was=View(lens, before),
        will=View(lens, patch.state, before),
        reopened=[
            each for key, each in patch.state.open_rolls.items() if key not in before.open_rolls and not patch.conflicts
        ],
        error=error,
    )


@blueprint.post("")
@gm_only
def begin(campaign: str, action: ActionId) -> ResponseReturnValue:
    found = _action(action)
    try:
        return _preview_page(action, _chosen(found))
    except (Refused, Malformed) as error:
        return _choice_page(found, error), status_of(error)


def _settled(sent: Values) -> Values:
    """The correction with one of its conflicts answered."""
    typed, here = request.form, visit()
    conflict = next((each for each in _preview(sent)[1].conflicts if each.action == typed.get("conflict")), None)
    if conflict is None:
        return sent
    if "drop" in typed:
        return sent | {"drop": [*sent.get("drop", []), conflict.action]}
    if conflict.dice:
        dice = typed.get("dice_faces", "").strip() or typed.get("dice") or None
        inserted = here.table.latest(conflict.action) is None
        purpose = {"roll": conflict.command.do, "by": getattr(conflict.command, "by", None)} if inserted else {}
        adding = parse_command(
            {"do": "add_dice", "action": conflict.action, "count": conflict.dice, "dice": dice} | purpose
        )
        library().submit(here.campaign.id, [adding], here.seat.id, typed.get("key"))
        return sent
    form, stored = _again(conflict)
    return sent | {"replace": sent.get("replace", {}) | {conflict.action: _changed(form, stored)}} if form else sent


@blueprint.post("/review")
@gm_only
def review(campaign: str, action: ActionId) -> ResponseReturnValue:
    typed = request.form
    sent = msgspec.to_builtins(_correction(load_json(typed.get("correction", ""))))
    try:
        if "conflict" in typed:
            return _preview_page(action, _settled(sent))
        confirmed = _correction(sent | {"patch": typed.get("patch") or "none", "reason": typed.get("reason", "")})
        library().submit(campaign, [confirmed], visit().seat.id, typed.get("key"))
    except (Unsettled, Refused, Malformed) as error:
        return _preview_page(action, sent, str(error)), status_of(error)
    return redirect(url_for("table.page"), 303)
