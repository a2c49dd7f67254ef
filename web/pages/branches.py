"""Making a branch from a frame of the replay, and archiving one."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from commands.files import branches
from events.errors import Refused
from web.http.access import host_only, visit
from web.http.app_state import repository

blueprint = Blueprint("branches", __name__, url_prefix="/c/<campaign>/branches")


@blueprint.post("")
@host_only
def make(campaign: str) -> ResponseReturnValue:
    branch = branches.make_branch(repository(), visit().campaign, request.form.get("at"))
    return redirect(url_for("table.page", campaign=branch.id), 303)


@blueprint.post("/archive")
@host_only
def archive(campaign: str) -> ResponseReturnValue:
    """Archive this branch, and lead back to the campaign that it came from."""
    source = branches.source_of(repository(), campaign)
    if source is None:
        raise Refused("This campaign is no branch.")
    repository().update(campaign, archived=True)
    return redirect(url_for("table.page", campaign=source.id), 303)
