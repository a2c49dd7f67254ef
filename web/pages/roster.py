"""The campaign's page: its roster, its encounters and its name."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from events.errors import Refused
from web.board.rendering import cached_board
from web.http.access import any_seat, gm_only
from web.http.app_state import repository

blueprint = Blueprint("roster", __name__, url_prefix="/c/<campaign>/roster")


def _page(error: str = "") -> str:
    return render_template("table/roster.html", board_name="roster", board_html=cached_board("roster"), error=error)


@blueprint.get("")
@any_seat
def page(campaign: str) -> ResponseReturnValue:
    return _page()


@blueprint.post("")
@gm_only
def update(campaign: str) -> ResponseReturnValue:
    typed = request.form
    try:
        if "archived" in typed:
            repository().update(campaign, archived=typed["archived"] == "yes")
        else:
            repository().update(campaign, name=typed.get("name", ""))
    except Refused as refusal:
        return _page(str(refusal)), 422
    return redirect(url_for(".page"), 303)
