"""Replacing the main GM's token."""

from typing import Literal, TypedDict

from flask import Blueprint

from web.api.operations import operation
from web.http.access import host_only
from web.http.keys import replace_gm_token
from web.http.site import repository, site

blueprint = Blueprint("gm_token_api", __name__)


class GmToken(TypedDict):
    token: str


@blueprint.post("/api/gm-token")
@host_only
@operation("Replace the main GM’s token", fails=[422])
def replace() -> tuple[GmToken, Literal[201]]:
    return {"token": replace_gm_token(repository(), site().keys.from_environment)}, 201
