"""Getting in, the list of campaigns, and the pages about fatelog itself."""

from functools import cache
from pathlib import Path

from flask import Blueprint, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markdown_it import MarkdownIt
from markupsafe import Markup

from events.errors import Refused
from web.http import access
from web.http.access import anyone, host_only
from web.http.site import library

blueprint = Blueprint("home", __name__)


def _campaigns_page(error: str = "") -> str:
    held = access.held_seats()
    mine = [each for each in library().campaigns() if None in held or each.id in held] if held else []
    return render_template("home.html", campaigns=mine, host=None in held, error=error)


@blueprint.get("/")
@anyone
def page() -> ResponseReturnValue:
    return _campaigns_page()


@blueprint.post("/campaigns")
@host_only
def create() -> ResponseReturnValue:
    try:
        made = library().create(request.form.get("name", ""))
    except Refused as refusal:
        return _campaigns_page(str(refusal)), 422
    return redirect(url_for("table.page", campaign=made.id), 303)


@blueprint.get("/enter/<path:token>")
@anyone
def enter(token: str) -> ResponseReturnValue:
    """Moves the token from the address bar into a cookie."""
    found = access.holder(token)
    if found is None:
        raise access.wrong_token("That link is not valid. Ask the GM for a new one.")
    landing = found[0] or request.args.get("campaign")
    response = make_response(
        redirect(url_for("table.page", campaign=landing) if landing else url_for("home.page"), 303)
    )
    access.remember(response, found[0], token)
    return response


@cache
def _rules() -> Markup:
    """The wheel carries a copy of the manual's page; a clone has the page itself."""
    web = Path(__file__).parent.parent
    source = next(each for each in (web / "rules.md", web.parent / "docs" / "rules.md") if each.exists())
    html = MarkdownIt("commonmark", {"html": False}).enable("table").render(source.read_text(encoding="utf-8"))
    return Markup(html.replace("<strong>Ruling:</strong>", '<strong class="tag ruling">Ruling</strong>'))


@blueprint.get("/rules")
@anyone
def rules() -> ResponseReturnValue:
    return render_template("rules.html", rules=_rules())


@blueprint.get("/about")
@anyone
def about() -> ResponseReturnValue:
    return render_template("about.html")
