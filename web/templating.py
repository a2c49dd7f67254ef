"""What every template can use."""

from collections.abc import Callable, Hashable
from datetime import datetime
from functools import lru_cache
from typing import Any

from flask import Flask, g
from jinja2 import StrictUndefined

from projections import words
from rules import odds, skills, stress


def _clock(at: str) -> str:
    """The browser turns it into local time; this is what shows until then."""
    return datetime.fromisoformat(at).strftime("%d %b %H:%M UTC")


@lru_cache(maxsize=8192)
def _drawn_once(campaign_id: str, macro: Callable[..., str], *arguments: Hashable) -> str:
    """For a macro that draws from its arguments alone, and links within the campaign."""
    return macro(*arguments)


def install(app: Flask) -> None:
    env = app.jinja_env
    env.trim_blocks = env.lstrip_blocks = True
    env.undefined = StrictUndefined
    env.globals["drawn_once"] = _drawn_once
    env.globals.update(SLOTS=stress.SLOTS, counted=words.counted)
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
