"""The page between fights, for wounds, milestones and new game sessions."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from web.board.rendering import cached_board
from web.http.access import any_seat

blueprint = Blueprint("between_fights", __name__, url_prefix="/c/<campaign>/between")


@blueprint.get("")
@any_seat
def page(campaign: str) -> ResponseReturnValue:
    return render_template("table/between.html", board_name="between", board_html=cached_board("between"))
