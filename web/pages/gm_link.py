"""Replacing the main GM's link."""

from flask import Blueprint, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from web.http import cookies
from web.http.access import host_only
from web.http.app_state import app_state, repository
from web.http.links import shared_base
from web.http.server_secrets import replace_gm_token

blueprint = Blueprint("gm_link", __name__, url_prefix="/gm-link")


@blueprint.get("")
@host_only
def page() -> ResponseReturnValue:
    link = f"{shared_base()}/enter/{app_state().gm_token}" if "replaced" in request.args else None
    return render_template("seats/gm_link.html", new_link=link, fixed=bool(app_state().secrets.from_environment))


@blueprint.post("")
@host_only
def replace() -> ResponseReturnValue:
    token = replace_gm_token(repository(), app_state().secrets.from_environment)
    response = make_response(redirect(url_for(".page", replaced=1, back=request.args.get("back")), 303))
    cookies.remember(response, None, token)
    return response
