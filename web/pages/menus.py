"""The board's dialogs that are not one command's form: menus of buttons, and the roll that a skill opens."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from events import ids
from events.errors import Forbidden, Missing, Refused
from projections.open_rolls import OpenSkillRoll
from projections.queries import invokes
from projections.queries.known_gear import known_gear
from projections.queries.points import is_paid_points
from projections.queries.rolls import is_plain
from projections.queries.roster import mergeable
from web.board.cards import boost_tokens
from web.board.dialogs import form_context, render_dialog
from web.board.gear import armor_offers, weapon_offers
from web.board.live_board import LiveBoard
from web.forms import skill_dialog
from web.forms.context import FormContext
from web.http.access import any_seat, visit

blueprint = Blueprint("menus", __name__, url_prefix="/c/<campaign>/menu")

Subject = dict[str, Any]
T = TypeVar("T")


def _named(things: Mapping[Any, T], field: str) -> T:
    if found := things.get(request.args.get(field, "")):
        return found
    raise Refused(f"That {field} is no longer in play.")


def _fighter(board: LiveBoard, context: FormContext) -> Subject:
    fighter = context.fighter("fighter")
    return {"fighter": fighter, "can_merge": bool(mergeable(board.state, fighter))}


def _invoke(board: LiveBoard, context: FormContext) -> Subject:
    roll, helps = context.roll, request.args.get("for", "")
    able = board.invokers(roll, helps)
    if not able:
        raise Refused("None of your fighters can invoke for that roll.")
    by = next((each for each in able if each == request.args.get("by")), able[0])
    listed = invokes.invokable(context.state, roll, by)
    fighter = board.state.fighter(by)
    return {
        "roll": roll,
        "helps": helps,
        "able": able,
        "invokable": listed,
        "boosts": boost_tokens(fighter) if fighter else [],
        "by": by,
    }


def _aspect(board: LiveBoard, context: FormContext) -> Subject:
    """Return the aspect, and each side of an open roll that this seat could invoke it for, its owner's first."""
    aspect = _named(board.state.aspects, "aspect")
    owner = board.state.fighter(aspect.fighter)
    uses = []
    for roll in board.state.open_rolls.values():
        if isinstance(roll, OpenSkillRoll) and roll.stage != "absorb":
            sides: list[str] = [roll.by]
            if roll.stage == "resolve" and not is_plain(roll):
                sides.append(roll.defense.fighter if roll.defense else ids.DIFFICULTY)
            for helps in sides:
                for by in board.invokers(roll, helps)[:1]:
                    found = (each for each in invokes.invokable(context.state, roll, by) if each.aspect is aspect)
                    uses += [(roll, helps, by, each) for each in found]
    compelled = owner if owner and is_paid_points(owner) else None
    return {
        "aspect": aspect,
        "uses": sorted(uses, key=lambda each: each[2] != aspect.fighter),
        "compelled": compelled,
        "cause": ids.maker(aspect.id),
    }


def _countdown(board: LiveBoard, context: FormContext) -> Subject:
    countdown = _named(board.state.countdowns, "countdown")
    return {"countdown": countdown, "added": ids.maker(countdown.id)}


def _contest(board: LiveBoard, context: FormContext) -> Subject:
    able = [each for each in context.fighters_at_hand if board.holds(each.id) and each.role != "object"]
    return {
        "contest": _named(board.state.contests, "contest"),
        "able": sorted(able, key=lambda each: each.side != "players"),
        "one_sided": len({each.side for each in context.fighters_at_hand}) < 2,
    }


def _gear(board: LiveBoard, context: FormContext) -> Subject:
    fighter = context.fighter("fighter")
    if not board.holds(fighter.id):
        raise Forbidden(f"That is for {fighter.name}’s player or the GM to do.")
    known = known_gear(visit().lens)
    armor = armor_offers(known, fighter, context.rules.options)
    return {"fighter": fighter, "weapons": weapon_offers(known, fighter), "armor": armor}


_MENUS: dict[str, Callable[[LiveBoard, FormContext], Subject]] = {
    "fighter": _fighter,
    "invoke": _invoke,
    "aspect": _aspect,
    "countdown": _countdown,
    "contest": _contest,
    "gear": _gear,
    "changes": lambda board, context: {"fighter": context.fighter("fighter")},
    "scene": lambda board, context: {},
    "left_behind": lambda board, context: {},
    "plan": lambda board, context: {},
}


@blueprint.get("/<name>")
@any_seat
def menu(campaign: str, name: str) -> ResponseReturnValue:
    here, context = visit(), form_context(request.args)
    if name == "skill":
        form = skill_dialog.skill_form(context)
        return render_dialog(form, form.prefilled(request.args))
    if name not in _MENUS:
        raise Missing("There is no such menu.")
    board = LiveBoard(here.lens, here.public)
    return render_template(f"table/menu_{name}.html", board=board, **_MENUS[name](board, context))
