"""What every template can use."""

from datetime import datetime
from typing import Any

from flask import Flask, g
from jinja2 import StrictUndefined

from projections import words
from rules import odds, skills, stress


def _clock(at: str) -> str:
    """The browser turns it into local time; this is what shows until then."""
    return datetime.fromisoformat(at).strftime("%d %b %H:%M UTC")


def install(app: Flask) -> None:
    env = app.jinja_env
    env.trim_blocks = env.lstrip_blocks = True
    env.undefined = StrictUndefined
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
        if (
            "campaign" not in values
            and "visit" in g
            and endpoint in app.view_functions
            and app.url_map.is_endpoint_expecting(endpoint, "campaign")
        ):
            values["campaign"] = g.visit.campaign.id

    # WIP
    app.url_build_error_handlers.append(lambda error, endpoint, values: "#")
