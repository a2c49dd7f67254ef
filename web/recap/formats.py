"""Render a recap in each format that can be saved or sent. None of it needs a running server."""

import csv
import io
import re
from typing import Any
from urllib.parse import urlencode

import msgspec

from events.errors import Malformed
from importers import safe_cell
from projections import recap as recaps
from projections.lens.visibility import Lens
from projections.recap import Length, Recap, Selection, absorb_capacity, fighter_totals, text_formats
from projections.recap.text_formats import Link
from projections.words import either
from web.http.jinja_environment import read_static, standalone_environment
from web.recap import charts

# The media type and the file's extension.
FORMATS = {
    "md": ("text/markdown; charset=utf-8", "md"),
    "discord": ("application/json", "json"),
    "html": ("text/html; charset=utf-8", "html"),
    "json": ("application/json", "json"),
    "csv": ("text/csv; charset=utf-8", "csv"),
}
SCOPES = ("encounter", "session", "campaign")
LENGTHS = ("full", "short")
FILE_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def length_named(length: str) -> Length:
    if length not in LENGTHS:
        raise Malformed(f"The length must be {either(LENGTHS)}.", "length")
    return "short" if length == "short" else "full"


def select(lens: Lens, name: str, scope: str | None, encounter: str | None, session: int | None) -> Selection:
    """Return what these options ask for a recap of. Naming an encounter or a game session implies the scope."""
    if scope is not None and scope not in SCOPES:
        raise Malformed(f"The scope must be {either(SCOPES)}.", "scope")
    implied = [each for each, value in (("encounter", encounter), ("session", session)) if value is not None]
    if len({*implied, *filter(None, [scope])}) > 1:
        raise Malformed("Ask for one thing: an encounter, a game session, or the campaign.", "scope")
    if scope == "campaign":
        return recaps.select_campaign(lens, name)
    if "session" in (scope, *implied):
        return recaps.select_session(lens, session)
    return recaps.select_encounter(lens, encounter)


def replay_link(base: str, campaign_id: str, screen: str | None = None) -> Link:
    """Return a function that builds links to the replay.

    With `screen`, they show the players' view even in a browser that also holds the GM's cookie.
    """

    def link(encounter: str, action: str) -> str:
        query = {"view": "stands", "at": action} | ({"screen": screen} if screen else {})
        return f"{base.rstrip('/')}/c/{campaign_id}/replay/{encounter}?{urlencode(query)}"

    return link


def file_stem(title: str, *more: str) -> str:
    return "-".join([*re.findall(r"[a-z0-9]+", title.lower())[:8], *more])


def file_name(recap: Recap, kind: str) -> str:
    stem = file_stem(recap.title, "rolls" if kind == "csv" else "recap")
    return f"{stem}{'-gm' if recap.secrets else ''}.{FORMATS[kind][1]}"


def context(recap: Recap, link: Link | None) -> dict[str, Any]:
    """Return the variables that `recap/body.html` needs."""
    helpers = {
        "charts": charts,
        "tally": fighter_totals,
        "text": text_formats,
        "reserve_measure": absorb_capacity.MEASURE,
    }
    return {"recap": recap, "replay": link, **helpers}


def html(recap: Recap, link: Link | None) -> str:
    styles = read_static("app.css", "recap.css")
    return (
        standalone_environment()
        .get_template("recap/file.html")
        .render(context(recap, link), styles=styles, policy=FILE_POLICY)
    )


def rolls_csv(recap: Recap) -> str:
    """Return every roll as CSV.

    Faces go in brackets, or a spreadsheet would take `+0-+` for a formula and `0000` for a number.
    """
    out = io.StringIO()
    rows = csv.writer(out)
    rows.writerow(
        ["encounter", "exchange", "action", "fighter", "purpose", "skill", "count", "faces", "dice", "bonus", "source"]
    )
    for roll in recap.rolls:
        faces = "".join(f"[{face}]" for face in roll.faces or "")
        rows.writerow(
            [
                safe_cell(roll.encounter), roll.exchange, roll.action, safe_cell(roll.name), roll.purpose,
                safe_cell(roll.skill), roll.count, faces, roll.dice, roll.bonus, roll.source,
            ]
        )  # fmt: skip
    return "\ufeff" + out.getvalue()  # the mark tells Excel that this is UTF-8


def render(recap: Recap, kind: str, link: Link | None) -> str:
    match kind:
        case "md":
            return text_formats.markdown(recap, link)
        case "html":
            return html(recap, link)
        case "csv":
            return rolls_csv(recap)
        case "json" | "discord":
            value = recap if kind == "json" else {"parts": text_formats.discord(recap, link)}
            return msgspec.json.format(msgspec.json.encode(value)).decode() + "\n"
    raise Malformed(f"The format must be {either(FORMATS)}.", "format")
