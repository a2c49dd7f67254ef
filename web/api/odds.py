"""Exact odds, as fractions."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from commands import forecast
from commands.binding import fighter_id
from commands.forecast import Question
from commands.parsing import clean_text, convert
from events.errors import Malformed
from web.access import any_seat, anyone, visit
from web.api.common import number_arg
from web.forms.rolls import usual_skill

blueprint = Blueprint("odds_api", __name__)


def question() -> Question:
    """From the query string, in which a blank field counts as left out. The defense is the one that the forms offer."""
    args = request.args
    fields = ("by", "target", "skill", "weapon", "harm", "defense")
    given = {name: clean_text(args[name], name) for name in fields if args.get(name, "").strip()}
    stunts = [clean_text(each, "stunt") for each in args.getlist("stunts") if each.strip()]
    try:
        bonus = int(args.get("bonus", "").strip().replace("−", "-") or 0)
    except ValueError:
        raise Malformed("`bonus` must be a whole number.", "bonus") from None
    asked, state = convert({**given, "stunts": stunts, "bonus": bonus}, Question), visit().state
    if "defense" in given or not state.fight:
        return asked
    target = state.fighters[fighter_id(state, asked.target, "target")]
    return replace(asked, defense=usual_skill(state, target, "defense", asked.harm or state.fight.conflict))


@blueprint.get("/api/odds")
@anyone
def damage() -> ResponseReturnValue:
    force, toughness, piercing, hardened = map(number_arg, ("force", "toughness", "piercing", "hardened"))
    if force is None or toughness is None:
        raise Malformed("Give both `force` and `toughness`.")
    switches = [name for given in request.args.getlist("options") for name in given.split(",") if name]
    return forecast.damage_report(forecast.damage_plan(force, toughness, piercing or 0, hardened or 0, switches))


@blueprint.get("/api/campaigns/<campaign>/odds")
@any_seat
def attack(campaign: str) -> ResponseReturnValue:
    return forecast.attack_report(forecast.forecast(visit().lens, question()))
