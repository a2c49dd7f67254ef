"""Replacing the main GM's token."""

from typing import Literal, TypedDict

from flask import Blueprint

from web.api.operations import operation
from web.http.access import host_only
from web.http.app_state import app_state, repository
from web.http.server_secrets import replace_gm_token

blueprint = Blueprint("gm_token_api", __name__)


class GmToken(TypedDict):
    token: str


@blueprint.post("/api/gm-token")
@host_only
@operation("Replace the main GM’s token", fails=[422])
def replace() -> tuple[GmToken, Literal[201]]:
    return {"token": replace_gm_token(repository(), app_state().secrets.from_environment)}, 201
