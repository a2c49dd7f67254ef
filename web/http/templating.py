"""What every template can use."""

import hashlib
import json
from collections.abc import Callable
from datetime import datetime
from functools import cache
from importlib import resources
from typing import Any

import msgspec
from flask import Flask, g
from jinja2 import Environment, PackageLoader, StrictUndefined

from commands.rehearse.results import give_or_take
from projections import words
from projections.queries.attacks import may_trade
from projections.queries.harm import replaceable
from projections.queries.plans import foe_label, in_wave, waiting_waves
from projections.queries.points import spendable
from projections.queries.recovery import cure
from projections.queries.rolls import is_plain, is_stranded, mover, ratings
from projections.queries.sessions import earned
from projections.queries.shields import recovery_blocker
from projections.queries.stunts import limit_of, needs_no_roll
from projections.queries.tasks import has_minor_cost, may_cost
from projections.queries.turns import next_up
from projections.timeline.differences import armor_text
from rules import odds, skills
from rules.dice import outcome
from rules.slots import slot_label, slot_title
from web.http.access import visit
from web.http.screens import screen
from web.http.site import site

# A template works out no rule: it asks these.
_QUERIES = (
    mover,
    is_plain,
    is_stranded,
    may_trade,
    may_cost,
    next_up,
    spendable,
    recovery_blocker,
    outcome,
    slot_label,
    slot_title,
    has_minor_cost,
    replaceable,
    ratings,
    cure,
    needs_no_roll,
    limit_of,
    armor_text,
    give_or_take,
    earned,
    waiting_waves,
    in_wave,
    foe_label,
)


def _clock(at: str) -> str:
    """The browser turns it into local time; this is what shows until then."""
    return datetime.fromisoformat(at).strftime("%d %b %H:%M UTC")


def _drawn_once(macro: Callable[..., str], *arguments: object) -> str:
    """For a macro that draws from its arguments alone, and links within the campaign."""
    key = (visit().campaign.id, screen(), macro, hashlib.blake2b(msgspec.msgpack.encode(arguments)).digest())
    return site().parts.get(key, lambda: macro(*arguments))


def _command(do: str, **fields: object) -> str:
    """The value of a one-tap button."""
    return json.dumps({"do": do, **{name.removesuffix("_"): value for name, value in fields.items()}})


def _furnish(env: Environment) -> Environment:
    env.trim_blocks = env.lstrip_blocks = True
    env.undefined = StrictUndefined
    env.globals.update({each.__name__: each for each in _QUERIES}, counted=words.counted)
    env.filters.update(
        signed=skills.signed, ladder=skills.on_ladder, listed=words.listed, percent=odds.percent, clock=_clock
    )
    return env


@cache
def standalone() -> Environment:
    """For a file that needs no server. What it draws can have no link and no button."""
    env = _furnish(Environment(loader=PackageLoader("web"), autoescape=True))
    env.globals.update(drawn_once=lambda macro, *arguments: macro(*arguments))
    return env


def inlined(*names: str) -> str:
    """Static files, to be carried inside such a file."""
    return "\n".join((resources.files("web") / "static" / name).read_text(encoding="utf-8") for name in names)


def install(app: Flask) -> None:
    _furnish(app.jinja_env).globals.update(drawn_once=_drawn_once, command=_command, screen=screen)

    @app.context_processor
    def seated() -> dict[str, Any]:
        visit = g.get("visit")
        return {"campaign": visit and visit.campaign, "seat": visit and visit.seat, "host": g.get("host", False)}

    @app.url_defaults
    def same_campaign(endpoint: str, values: dict[str, Any]) -> None:
        """So that `url_for` needs no `campaign` on a campaign's own pages."""
        if "campaign" not in values and "visit" in g and app.url_map.is_endpoint_expecting(endpoint, "campaign"):
            values["campaign"] = g.visit.campaign.id

    @app.url_defaults
    def same_screen(endpoint: str, values: dict[str, Any]) -> None:
        """So that a window that is the players' stays theirs, wherever it leads."""
        if endpoint != "static" and screen():
            values.setdefault("screen", screen())
