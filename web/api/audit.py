"""The audit as JSON, and the reading of its query strings, which the pages share."""

from typing import Any, cast, get_args

import msgspec
from flask import Blueprint
from flask.typing import ResponseReturnValue

from commands.binding import fighter_id
from events import ids
from events.commands.story import AnyStoryCommand
from events.errors import Malformed, Missing, Refused
from projections import chapters
from projections.audit.disputes import disputes
from projections.audit.explain import explain
from projections.audit.luck import luck
from projections.audit.search import KINDS, Only, Query, search
from projections.audit.why import Subject, Why, why
from projections.words import either
from web.access import any_seat, visit
from web.api.common import flag_arg, number_arg, text_arg

blueprint = Blueprint("audit_api", __name__, url_prefix="/api/campaigns/<campaign>")
_COMMANDS = {each.__struct_config__.tag for each in get_args(AnyStoryCommand)}


def _number(name: str) -> int | None:
    return number_arg(name) if text_arg(name) else None


def encounter_arg() -> str | None:
    encounter = text_arg("encounter")
    return encounter and chapters.find(visit().table, encounter).id


def asked_query() -> Query:
    fighter, kind, only, before = map(text_arg, ("fighter", "kind", "only", "before"))
    if kind and kind not in KINDS and kind not in _COMMANDS:
        raise Malformed(f"`kind` is a command’s `do`, or one of {either(KINDS)}.", "kind")
    if only and only not in get_args(Only):
        raise Malformed(f"`only` is one of {either(get_args(Only))}.", "only")
    if before and not ids.is_action(before):
        raise Malformed("`before` must be an action’s id.", "before")
    if fighter and not fighter.startswith("f:"):  # an id may be of someone who has left the roster
        fighter = fighter_id(visit().state, fighter)
    return Query(
        text_arg("q") or "",
        fighter,
        text_arg("seat"),
        kind,
        encounter_arg(),
        _number("exchange"),
        cast(Only, only),
        before,
    )


def asked_why() -> Why:
    fighter = text_arg("fighter")
    if fighter is None:
        raise Malformed("Say whom it is about, with `fighter`.", "fighter")
    try:
        found = fighter if fighter == ids.GM else fighter_id(visit().state, fighter)
    except Refused as refusal:
        raise Missing(str(refusal)) from None
    return why(visit().lens, found, Subject(text_arg("track"), _number("box"), text_arg("slot"), flag_arg("points")))


def _json(value: object) -> dict[str, Any]:
    return dict(msgspec.to_builtins(value))


@blueprint.get("/actions/<action>")
@any_seat
def explanation(campaign: str, action: str) -> ResponseReturnValue:
    return _json(explain(visit().lens, action))


@blueprint.get("/why")
@any_seat
def reasons(campaign: str) -> ResponseReturnValue:
    return _json(asked_why())


@blueprint.get("/search")
@any_seat
def results(campaign: str) -> ResponseReturnValue:
    return _json(search(visit().lens, asked_query()))


@blueprint.get("/luck")
@any_seat
def rolls(campaign: str) -> ResponseReturnValue:
    return _json(luck(visit().lens, encounter_arg()))


@blueprint.get("/disputes")
@any_seat
def flags(campaign: str) -> ResponseReturnValue:
    return _json({"disputes": disputes(visit().lens)})
