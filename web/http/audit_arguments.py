"""Reading the audit's query strings, for its pages and its API alike."""

from typing import get_args

from commands.request.documents import convert
from events import ids
from events.commands.story import STORY_COMMANDS
from events.errors import Malformed, Missing, Refused
from events.ids import ActionId
from projections.audit.search import HEADINGS, Only, Query
from projections.audit.why import Subject, Why, why
from projections.history import chapters
from projections.queries.names import fighter_id
from projections.words import either
from web.http.access import visit
from web.http.arguments import flag_arg, number_arg, text_arg


def _number(name: str) -> int | None:
    return number_arg(name) if text_arg(name) else None


def encounter_arg() -> ActionId | None:
    encounter = text_arg("encounter")
    return chapters.find(visit().table, encounter).id if encounter else None


def asked_query() -> Query:
    fighter, kind, only, before = map(text_arg, ("fighter", "kind", "only", "before"))
    if kind and kind not in HEADINGS and kind not in STORY_COMMANDS:
        raise Malformed(f"`kind` is a command’s `do`, or one of {either(HEADINGS)}.", "kind")
    if only and only not in get_args(Only):
        raise Malformed(f"`only` is one of {either(get_args(Only))}.", "only")
    if before and not ids.is_action(before):
        raise Malformed("`before` must be an action’s id.", "before")
    if fighter and not fighter.startswith("f:"):  # an id may be of someone who has left the roster
        fighter = fighter_id(visit().state, fighter)
    given = {"q": text_arg("q") or "", "fighter": fighter, "seat": text_arg("seat"), "kind": kind, "only": only}
    return convert(given | {"encounter": encounter_arg(), "exchange": _number("exchange"), "before": before}, Query)


def asked_why() -> Why:
    fighter = text_arg("fighter")
    if fighter is None:
        raise Malformed("Say whom it is about, with `fighter`.", "fighter")
    try:
        found = ids.GM if fighter == ids.GM else fighter_id(visit().state, fighter)
    except Refused as refusal:
        raise Missing(str(refusal)) from None
    return why(visit().lens, found, Subject(text_arg("track"), _number("box"), text_arg("slot"), flag_arg("points")))
