"""Reading the audit's query strings, for its pages and its API alike."""

from typing import Annotated, get_args

from msgspec import Meta, Struct
from msgspec.structs import asdict

from commands.request.json_input import convert
from events import ids
from events.commands.story import STORY_COMMANDS
from events.errors import Malformed, Missing, Refused
from events.ids import ActionId, FighterId, SeatId
from projections.audit.retired_fighters import retired_fighters
from projections.audit.search import HEADINGS, Only, Query
from projections.audit.why import Subject, Why, why
from projections.queries.name_lookup import encounter_named, fighter_id
from projections.words import either
from rules.skills import folded
from web.http.access import visit
from web.http.arguments import form_arguments, one_of


class InEncounter(Struct, frozen=True):
    encounter: Annotated[str, Meta(description="An encounter’s id or name.")] | None = None


class SearchArguments(InEncounter, frozen=True):
    q: Annotated[str, Meta(description="Words and quoted phrases that a line must all hold.")] = ""
    fighter: str | None = None
    seat: SeatId | None = None
    kind: Annotated[str, one_of([*HEADINGS, *STORY_COMMANDS])] | None = None
    exchange: int | None = None
    only: Annotated[str, one_of(get_args(Only))] | None = None
    before: Annotated[ActionId, Meta(description="The last answer’s `before`, for the next page.")] | None = None


class WhyArguments(Subject, frozen=True, kw_only=True):
    fighter: Annotated[str, Meta(description="A fighter, or `gm` for the pool of fate points.")]


def _encounter(asked: InEncounter) -> ActionId | None:
    try:
        return encounter_named(visit().state, asked.encounter).id if asked.encounter else None
    except Refused as refusal:
        raise Missing(str(refusal)) from None


def _fighter(wanted: str) -> FighterId:
    """Return the id of the named fighter. Failing the roster, it is the latest retired fighter with that name."""
    try:
        return fighter_id(visit().state, wanted)
    except Refused:
        for key, (name, _) in reversed(retired_fighters(visit().lens).items()):
            if folded(wanted) in (key, folded(name)):
                return key
        raise


def encounter_arg() -> ActionId | None:
    return _encounter(form_arguments(InEncounter))


def requested_query() -> Query:
    asked = form_arguments(SearchArguments)
    if asked.kind and asked.kind not in HEADINGS and asked.kind not in STORY_COMMANDS:
        raise Malformed(f"`kind` is a command’s `do`, or one of {either(HEADINGS)}.", "kind")
    if asked.only and asked.only not in get_args(Only):
        raise Malformed(f"`only` is one of {either(get_args(Only))}.", "only")
    if asked.before and not ids.is_action(asked.before):
        raise Malformed("`before` must be an action’s id.", "before")
    fighter = asked.fighter
    if fighter and not ids.is_fighter(fighter):  # an id may be of someone who has left the roster
        fighter = _fighter(fighter)
    return convert(asdict(asked) | {"fighter": fighter, "encounter": _encounter(asked)}, Query)


def requested_why() -> Why:
    asked = form_arguments(WhyArguments)
    try:
        found = ids.GM if asked.fighter == ids.GM else _fighter(asked.fighter)
    except Refused as refusal:
        raise Missing(str(refusal)) from None
    return why(visit().lens, found, convert(asdict(asked), Subject))
