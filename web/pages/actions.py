"""Sending commands from the table: one-tap buttons, and the dialogs with their forms."""

import hashlib
from typing import Any

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from commands.request.documents import load_json
from commands.request.parsing import parse_request
from commands.request.permissions import check_sender
from commands.write.admission import too_late
from events import ids
from events.commands.story import STORY_COMMANDS
from events.errors import FatelogError, Malformed, Missing, Refused
from events.ids import AspectId, CountdownId, RollId
from events.log import chain
from projections.state import OpenAttack
from web.board import invoking
from web.board.board import Board
from web.forms import efforts, form_for
from web.forms.model import Asking, Form, Values
from web.http.access import any_seat, visit
from web.http.failures import status_of
from web.http.site import library

blueprint = Blueprint("actions", __name__, url_prefix="/c/<campaign>")


def _send(sent: object) -> Response:
    here, key = visit(), request.headers.get("Idempotency-Key")
    commands = parse_request(sent)
    # A page has one key until it hears back, so the request itself tells two different taps apart.
    key = key and key + hashlib.sha256(chain.canonical(commands)).hexdigest()
    library().submit(here.campaign.id, commands, here.seat.id, key)
    return Response(status=204)


def _asking(given: MultiDict[str, str], do: str = "") -> Asking:
    here = visit()
    check_sender(here.seat, STORY_COMMANDS.get(do))
    if (roll := given.get("attack")) and roll not in here.state.open_rolls:
        raise too_late(here.lens, RollId(roll))
    return Asking(here.state, here.seat, given, here.table.moment.loose)


@blueprint.post("/send")
@any_seat
def send(campaign: str) -> ResponseReturnValue:
    check_sender(visit().seat)
    return _send(load_json(request.form.get("request", "")))


def _dialog(form: Form, typed: MultiDict[str, str], error: FatelogError | None = None) -> str:
    return render_template("table/form.html", form=form, typed=typed, error=error)


@blueprint.get("/do/<do>")
@any_seat
def form(campaign: str, do: str) -> ResponseReturnValue:
    found = form_for(do, _asking(request.args, do))
    return _dialog(found, found.filled())


def _whole_attack(asking: Asking, attack: Values) -> list[Values]:
    """The attack and all its steps, as one request that stops only for a real choice."""
    target = asking.state.fighters.get(attack.get("target", ""))
    if target is None or set(attack.get("also", ())) - {target.id}:
        return [attack]
    typed = request.form
    skill = typed.get("defense") or efforts.usual_skill(
        asking.state, target, "defense", "mental" if attack.get("harm") == "mental" else "physical"
    )
    dice = typed.get("defense_dice_faces", "").strip() or typed.get("defense_dice") or None

    def again(do: str) -> bool:
        return bool(attack.get("same_dice") and efforts.same_dice_label(asking, do, target.id))

    return [
        attack,
        {"do": "defend", "skill": skill, "dice": dice, "same_dice": again("defend") and dice is None},
        {"do": "resolve", "auto": True, "same_dice": again("resolve")},
        {"do": "absorb", "auto": True},
    ]


def _request(asking: Asking, command: Values) -> list[Values]:
    if command["do"] == "attack" and asking.seat.gm and request.form.get("then") != "step":
        return _whole_attack(asking, command)
    if command["do"] == "resolve" and asking.seat.gm and isinstance(asking.roll, OpenAttack) and "then" in request.form:
        return [command, {"do": "absorb", "auto": True}]
    return [command]


@blueprint.post("/do/<do>")
@any_seat
def submit(campaign: str, do: str) -> ResponseReturnValue:
    asking = _asking(request.form, do)
    found = form_for(do, asking)
    try:
        done = _send(_request(asking, found.command(request.form)))
    except (Refused, Malformed) as error:
        if "inline" in request.form:
            raise
        return _dialog(found, request.form, error), status_of(error)
    if request.form.get("then") != "again":
        return done
    added = found.filled()
    added["side"] = request.form.get("side", "")
    found.intro = f"{request.form.get('name')} is in. Who is next?"
    return _dialog(found, added)


@blueprint.get("/menu/<name>")
@any_seat
def menu(campaign: str, name: str) -> ResponseReturnValue:
    """The dialogs that are lists of buttons."""
    here, asking = visit(), _asking(request.args)
    view = Board(here.lens, here.public)
    subject: dict[str, Any] = {}
    if name == "fighter":
        subject = {"fighter": asking.fighter("fighter")}
    elif name == "invoke":
        roll, helps = asking.roll, request.args.get("for", "")
        able = view.invokers(roll, helps)
        if not able:
            raise Refused("None of your fighters can invoke for that roll.")
        by = next((each for each in able if each == request.args.get("by")), able[0])
        subject = {
            "roll": roll,
            "helps": helps,
            "able": able,
            "invokable": invoking.invokable(asking, roll, by),
            "by": by,
            "dice": efforts.dice_field(asking, "invoke", by, "Dice, for a reroll"),
        }
    elif name == "aspect":
        subject = {"aspect": here.state.aspects.get(AspectId(request.args.get("aspect", "")))}
        if subject["aspect"] is None:
            raise Refused("That aspect is no longer in play.")
    elif name == "countdown":
        countdown = here.state.countdowns.get(CountdownId(request.args.get("countdown", "")))
        if countdown is None:
            raise Refused("That countdown is no longer running.")
        subject = {"countdown": countdown, "added": ids.maker(countdown.id)}
    elif name != "scene":
        raise Missing("There is no such menu.")
    return render_template(f"table/menu_{name}.html", view=view, **subject)
