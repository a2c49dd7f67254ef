"""The dialogs that change a plan. Each saves the whole plan again, so a fault is found at once."""

from typing import cast, get_args

from flask import Blueprint, Response, request, url_for
from flask.typing import ResponseReturnValue

from commands.request.parsing import parse_command
from commands.request.rule_choice import plan_rules
from commands.write.writer import Writer
from events.commands.plans import Prepare
from events.errors import Malformed, Missing, Refused, TooLarge
from projections.queries.plan_parts import Fields, Part, plan_as_json, with_member
from projections.queries.plans import find_plan, name_of
from projections.words import quoted
from rules.skills import folded
from web.board.dialogs import render_dialog
from web.board.plans import member_key, requested_plan
from web.forms import plan_parts
from web.forms.model import Form, Values
from web.forms.rule_fields import likely_rules
from web.http.access import gm_only, visit
from web.http.app_state import repository
from web.http.error_handlers import status_of

blueprint = Blueprint("plan_parts", __name__, url_prefix="/c/<campaign>/prepare")

_SAVED = {"HX-Trigger": "planned"}


def _save(writer: Writer, plan: Fields) -> Prepare:
    command = parse_command(plan | {"do": "prepare"})
    assert isinstance(command, Prepare)
    writer.submit([command], visit().seat.id)
    return command


def _heading_form() -> Form:
    changing = "prepared" in request.args
    return plan_parts.heading(
        visit().view.moment.ledger,
        *(("Name, rules and notes", "Save") if changing else ("Prepare an encounter", "Next")),
    )


@blueprint.get("/heading")
@gm_only
def heading(campaign: str) -> ResponseReturnValue:
    form = _heading_form()
    now = plan_as_json(requested_plan()) if "prepared" in request.args else _likely_rules()
    return render_dialog(form, form.filled(now), action=request.full_path)


def _likely_rules() -> Values:
    """Return the usual rules, or those of the last fight or, before there has been one, of the last plan."""
    state, ledger = visit().state, visit().view.moment.ledger
    if state.encounter or ledger.usual or not ledger.plans:
        return likely_rules(state, ledger)
    last = plan_as_json([*ledger.plans.values()][-1])
    return {key: value for key, value in last.items() if key in ("preset", "rules", "options")}


@blueprint.post("/heading")
@gm_only
def save_heading(campaign: str) -> ResponseReturnValue:
    form = _heading_form()
    try:
        with repository().writing(campaign) as writer:
            typed, old = form.command(request.form), requested_plan(writer.view) if "prepared" in request.args else None
            if (other := find_plan(writer.view.moment.ledger, typed["name"])) and other is not old:
                raise Refused(f"{quoted(other.name)} is prepared already. Choose another name.", "name")
            kept = plan_as_json(old) | {"replaces": old.name, "notes": "", "preset": None, "rules": None} if old else {}
            saved = _save(writer, kept | typed)
    except (Refused, Malformed, TooLarge) as error:
        return render_dialog(form, request.form, error, request.full_path), status_of(error)
    return Response(status=204, headers={"HX-Redirect": url_for("plans.plan", prepared=saved.name)})


def _member(plan: Prepare, part: str) -> tuple[int | None, Fields, Form]:
    """Return the index, fields and form of the requested member.

    It is found by its contents, so a page that is out of date cannot change another in its place.
    """
    if part not in get_args(Part):
        raise Missing("A plan has no such part.")
    members, key = plan_as_json(plan)[part], request.args.get("member")
    index = next((number for number, each in enumerate(members) if member_key(each) == key), None)
    if key and index is None:
        raise Refused("That was changed in another window. Load this page again.")
    member = {} if index is None else members[index]
    return (
        index,
        member,
        plan_parts.PartForms(visit().state, plan, plan_rules(visit().view.moment.ledger, plan), member).form(
            cast(Part, part), "saved" in request.args
        ),
    )


@blueprint.get("/part/<part>")
@gm_only
def member(campaign: str, part: str) -> ResponseReturnValue:
    _, found, form = _member(requested_plan(), part)
    return render_dialog(form, form.filled(found or None), action=request.full_path)


def _changed(plan: Fields, part: Part, index: int | None, old: Fields, form: Form) -> Fields:
    if request.form.get("then") == "remove":
        return with_member(plan, part, index, None)
    typed = {name: value for name, value in old.items() if name not in form.keys} | form.fields_typed(request.form)
    meant = {"slots", "hidden"} if "foe" in typed else {"slots"}  # for these, empty and false are choices
    new = {name: value for name, value in typed.items() if value or type(value) is int or name in meant}
    start = new.pop("start", False)
    plan = with_member(plan, part, index, {"neighbours": []} | new if part == "zones" else new)
    if part == "zones" and (start or folded(plan.get("start_zone") or "") == folded(new["name"])):
        plan |= {"start_zone": new["name"] if start else None}
    return plan


@blueprint.post("/part/<part>")
@gm_only
def save_member(campaign: str, part: str) -> ResponseReturnValue:
    form = _member(requested_plan(), part)[2]
    try:
        with repository().writing(campaign) as writer:
            plan = requested_plan(writer.view)
            index, old, _ = _member(plan, part)
            saved = _save(writer, _changed(plan_as_json(plan), cast(Part, part), index, old, form))
    except (Refused, Malformed, TooLarge) as error:
        return render_dialog(form, request.form, error, request.full_path), status_of(error)
    if request.form.get("then") != "again":
        return Response(status=204, headers=_SAVED)
    form = _member(saved, part)[2]
    form.intro = f"{name_of(plan_as_json(saved)[part][-1])} is in the plan."
    return render_dialog(form, form.filled(), action=request.full_path), _SAVED
