"""What every template can use."""

import hashlib
import json
from collections.abc import Callable
from datetime import datetime
from typing import Any

import msgspec
from flask import Flask, g
from jinja2 import StrictUndefined

from projections import words
from rules import odds, skills, stress
from web.http.access import visit
from web.http.site import site


def _clock(at: str) -> str:
    """The browser turns it into local time; this is what shows until then."""
    return datetime.fromisoformat(at).strftime("%d %b %H:%M UTC")


def _drawn_once(macro: Callable[..., str], *arguments: object) -> str:
    """For a macro that draws from its arguments alone, and links within the campaign."""
    key = (visit().campaign.id, macro, hashlib.blake2b(msgspec.msgpack.encode(arguments)).digest())
    return site().parts.get(key, lambda: macro(*arguments))


def _command(do: str, **fields: object) -> str:
    """The value of a one-tap button."""
    return json.dumps({"do": do, **{name.removesuffix("_"): value for name, value in fields.items()}})


def install(app: Flask) -> None:
    env = app.jinja_env
    env.trim_blocks = env.lstrip_blocks = True
    env.undefined = StrictUndefined
    env.globals.update(drawn_once=_drawn_once, command=_command, SLOTS=stress.SLOTS, counted=words.counted)
    env.filters.update(
        signed=skills.signed, ladder=skills.on_ladder, listed=words.listed, percent=odds.percent, clock=_clock
    )

    @app.context_processor
    def seated() -> dict[str, Any]:
        visit = g.get("visit")
        return {"campaign": visit and visit.campaign, "seat": visit and visit.seat, "host": g.get("host", False)}

    @app.url_defaults
    def same_campaign(endpoint: str, values: dict[str, Any]) -> None:
        """So that `url_for` needs no `campaign` on a campaign's own pages."""
        if "campaign" not in values and "visit" in g and app.url_map.is_endpoint_expecting(endpoint, "campaign"):
            values["campaign"] = g.visit.campaign.id
