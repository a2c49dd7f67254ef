"""What the templates of a running app can use."""

import hashlib
import json
from collections.abc import Callable
from typing import Any

import msgspec
from flask import Flask, g

from web.http.access import visit
from web.http.environment import furnish
from web.http.screens import screen, screen_of
from web.http.site import site


def _drawn_once(macro: Callable[..., str], *arguments: object) -> str:
    """For a macro that draws from its arguments alone, and links within the campaign."""
    key = (visit().campaign.id, screen(), macro, hashlib.blake2b(msgspec.msgpack.encode(arguments)).digest())
    return site().parts.get(key, lambda: macro(*arguments))


def _command(do: str, **fields: object) -> str:
    """The value of a one-tap button."""
    return json.dumps({"do": do, **{name.removesuffix("_"): value for name, value in fields.items()}})


def install(app: Flask) -> None:
    furnish(app.jinja_env).globals.update(drawn_once=_drawn_once, command=_command, screen=screen, screen_of=screen_of)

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
