"""A recap in each format that can be saved or sent. None of it needs a running server."""

import csv
import io
import re
from importlib import resources
from typing import Any
from urllib.parse import urlencode

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined

from commands.files.characters import safe_cell
from events.errors import Malformed
from projections import recap as recaps
from projections.lens.visibility import Lens
from projections.recap import Recap, reserves, tally, text
from projections.recap.text import Link
from projections.words import either
from rules.slots import slot_label
from web.recap import charts

# The media type and the file's ending.
FORMATS = {
    "md": ("text/markdown; charset=utf-8", "md"),
    "discord": ("application/json", "json"),
    "html": ("text/html; charset=utf-8", "html"),
    "json": ("application/json", "json"),
    "csv": ("text/csv; charset=utf-8", "csv"),
}
SCOPES = ("encounter", "session", "campaign")
FILE_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def choose(lens: Lens, name: str, scope: str | None, encounter: str | None, session: int | None) -> Recap:
    """Naming an encounter or a game session implies the scope."""
    if scope is not None and scope not in SCOPES:
        raise Malformed(f"The scope must be {either(SCOPES)}.", "scope")
    implied = [each for each, value in (("encounter", encounter), ("session", session)) if value is not None]
    if len({*implied, *filter(None, [scope])}) > 1:
        raise Malformed("Ask for one thing: an encounter, a game session, or the campaign.", "scope")
    if scope == "campaign":
        return recaps.of_campaign(lens, name)
    if "session" in (scope, *implied):
        return recaps.of_session(lens, session)
    return recaps.of_encounter(lens, encounter)


def replay_link(base: str, campaign_id: str) -> Link:
    def link(encounter: str, action: str) -> str:
        return f"{base.rstrip('/')}/c/{campaign_id}/replay/{encounter}?{urlencode({'view': 'stands', 'at': action})}"

    return link


def file_name(recap: Recap, kind: str) -> str:
    words = re.findall(r"[a-z0-9]+", recap.title.lower())[:8]
    return "-".join([*words, "rolls" if kind == "csv" else "recap", *["gm"] * recap.secrets]) + f".{FORMATS[kind][1]}"


def context(recap: Recap, link: Link | None) -> dict[str, Any]:
    """What `recap/body.html` needs."""
    helpers = {
        "charts": charts,
        "tally": tally,
        "text": text,
        "slot_label": slot_label,
        "reserve_measure": reserves.MEASURE,
    }
    return {"recap": recap, "replay": link, **helpers}


def html(recap: Recap, link: Link | None) -> str:
    env = Environment(
        loader=PackageLoader("web"), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    static = resources.files("web") / "static"
    styles = "\n".join((static / name).read_text(encoding="utf-8") for name in ("app.css", "recap.css"))
    return env.get_template("recap/file.html").render(context(recap, link), styles=styles, policy=FILE_POLICY)


def rolls_csv(recap: Recap) -> str:
    """Faces go in brackets, or a spreadsheet would take `+0-+` for a formula and `0000` for a number."""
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
            return text.markdown(recap, link)
        case "html":
            return html(recap, link)
        case "csv":
            return rolls_csv(recap)
        case "json" | "discord":
            value = recap if kind == "json" else {"parts": text.discord(recap, link)}
            return msgspec.json.format(msgspec.json.encode(value)).decode() + "\n"
    raise Malformed(f"The format must be {either(FORMATS)}.", "format")
