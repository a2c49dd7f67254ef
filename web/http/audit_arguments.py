"""Reading the audit's query strings, for its pages and its API alike."""

from typing import cast, get_args

from events import ids
from events.commands.story import AnyStoryCommand
from events.errors import Malformed, Missing, Refused
from projections.audit.search import KINDS, Only, Query
from projections.audit.why import Subject, Why, why
from projections.history import chapters
from projections.queries.names import fighter_id
from projections.words import either
from web.http.access import visit
from web.http.arguments import flag_arg, number_arg, text_arg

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
