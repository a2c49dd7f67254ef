"""Exact odds, as fractions."""

from typing import Annotated

from flask import Blueprint
from msgspec import Meta, Struct

from commands.request.sanitizing import clean_text
from events.limits import within
from projections.queries import forecast
from projections.queries.forecast import AttackOdds, AttackQuery, DamageOdds
from web.api.operations import operation
from web.http.access import any_seat, anyone, visit
from web.http.arguments import arguments, form_arguments, one_of

blueprint = Blueprint("odds_api", __name__)

Amount = Annotated[int, within(0, forecast.MAX_FORCE_OR_TOUGHNESS)]
Switch = Annotated[str, one_of(forecast.SWITCHES)]


class DamageArguments(Struct, frozen=True):
    force: Amount
    toughness: Amount
    piercing: Annotated[Amount, Meta(description="Part of the Force.")] = 0
    hardened: Annotated[Amount, Meta(description="Part of the Toughness.")] = 0
    options: Annotated[tuple[Switch, ...], Meta(description="Repeated, or joined by commas.")] = ()


@blueprint.get("/api/odds")
@anyone
@operation("Give the odds of a damage roll", query=DamageArguments)
def damage() -> DamageOdds:
    asked = arguments(DamageArguments)
    switches = [name for given in asked.options for name in given.split(",") if name]
    plan = forecast.damage_plan(asked.force, asked.toughness, asked.piercing, asked.hardened, switches)
    return forecast.damage_report(plan)


@blueprint.get("/api/campaigns/<campaign>/odds")
@any_seat
@operation("Give the odds of an attack", query=AttackQuery)
def attack(campaign: str) -> AttackOdds:
    return forecast.attack_report(forecast.forecast(visit().lens, form_arguments(AttackQuery, clean_text)))
