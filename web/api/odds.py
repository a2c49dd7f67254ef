"""Exact odds, as fractions."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from events.errors import Malformed
from projections.queries import forecast
from web.forms.odds import question
from web.http.access import any_seat, anyone, visit
from web.http.arguments import number_arg

blueprint = Blueprint("odds_api", __name__)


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
