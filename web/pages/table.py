from flask import Blueprint, render_template
from web.access import any_seat

blueprint = Blueprint("table", __name__)


@blueprint.get("/c/<campaign>")
@any_seat
def page(campaign: str) -> str:
    return render_template("about.html")
