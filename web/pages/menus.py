"""The table's dialogs that are no one command's form: lists of buttons, and the roll that a skill opens."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from events import ids
from events.errors import Missing, Refused
from projections.open_rolls import OpenSkillRoll
from projections.queries import invokes
from projections.queries.points import is_paid_points
from projections.queries.rolls import is_plain
from projections.queries.roster import mergeable
from web.board.board import Board
from web.board.cards import boost_tokens
from web.board.dialogs import asking_for, dialog
from web.forms import efforts, skills
from web.forms.context import FormContext
from web.http.access import any_seat, visit

blueprint = Blueprint("menus", __name__, url_prefix="/c/<campaign>/menu")

Subject = dict[str, Any]
T = TypeVar("T")


def _named(things: Mapping[Any, T], field: str) -> T:
    if found := things.get(request.args.get(field, "")):
        return found
    raise Refused(f"That {field} is no longer in play.")


def _fighter(view: Board, asking: FormContext) -> Subject:
    fighter = asking.fighter("fighter")
    return {"fighter": fighter, "can_merge": bool(mergeable(view.state, fighter))}


def _invoke(view: Board, asking: FormContext) -> Subject:
    roll, helps = asking.roll, request.args.get("for", "")
    able = view.invokers(roll, helps)
    if not able:
        raise Refused("None of your fighters can invoke for that roll.")
    by = next((each for each in able if each == request.args.get("by")), able[0])
    listed = invokes.invokable(asking.state, roll, by)
    if only := request.args.get("aspect"):
        listed = [replace(each, near=each.aspect.id == only) for each in listed]
    rolled = (each for each in (roll.action, roll.defense) if each) if isinstance(roll, OpenSkillRoll) else ()
    fighter = view.state.fighter(by)
    return {
        "roll": roll,
        "helps": helps,
        "able": able,
        "invokable": listed,
        "boosts": boost_tokens(fighter) if fighter and not only else [],
        "by": by,
        "dice": efforts.dice_field(asking, "invoke", by, "Dice, for a reroll"),
        "at_the_table": any(each.fighter == by and view.typed_at_the_table(each.dice) for each in rolled),
    }


def _aspect(view: Board, asking: FormContext) -> Subject:
    """With each side of an open roll that this seat could invoke it for. Its owner's side comes first."""
    aspect = _named(view.state.aspects, "aspect")
    owner = view.state.fighter(aspect.fighter)
    chances = []
    for roll in view.state.open_rolls.values():
        if isinstance(roll, OpenSkillRoll) and roll.stage != "absorb":
            defense = [roll.defense.fighter if roll.defense else ids.DIFFICULTY] * (
                roll.stage == "resolve" and not is_plain(roll)
            )
            for helps in (roll.by, *defense):
                for by in view.invokers(roll, helps)[:1]:
                    found = (each for each in invokes.invokable(asking.state, roll, by) if each.aspect is aspect)
                    chances += [(roll, helps, by, each) for each in found]
    compelled = owner if owner and is_paid_points(owner) else None
    return {
        "aspect": aspect,
        "chances": sorted(chances, key=lambda each: each[2] != aspect.fighter),
        "compelled": compelled,
        "cause": ids.maker(aspect.id),
    }


def _countdown(view: Board, asking: FormContext) -> Subject:
    countdown = _named(view.state.countdowns, "countdown")
    return {"countdown": countdown, "added": ids.maker(countdown.id)}


def _contest(view: Board, asking: FormContext) -> Subject:
    able = [each for each in asking.around if view.holds(each.id) and each.role != "object"]
    return {
        "contest": _named(view.state.contests, "contest"),
        "able": sorted(able, key=lambda each: each.side != "players"),
        "one_sided": len({each.side for each in asking.around}) < 2,
    }


_MENUS: dict[str, Callable[[Board, FormContext], Subject]] = {
    "fighter": _fighter,
    "invoke": _invoke,
    "aspect": _aspect,
    "countdown": _countdown,
    "contest": _contest,
    "scene": lambda view, asking: {},
    "plan": lambda view, asking: {},
}


@blueprint.get("/<name>")
@any_seat
def menu(campaign: str, name: str) -> ResponseReturnValue:
    here, asking = visit(), asking_for(request.args)
    if name == "skill":
        form = skills.rolling(asking)
        return dialog(form, form.prefilled(request.args))
    if name not in _MENUS:
        raise Missing("There is no such menu.")
    view = Board(here.lens, here.public)
    return render_template(f"table/menu_{name}.html", view=view, **_MENUS[name](view, asking))
