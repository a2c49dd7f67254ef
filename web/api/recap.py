"""The recap, in any format."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from events.errors import Forbidden, Malformed
from projections.recap import Recap
from projections.recap.text import Link
from web.access import any_seat, visit
from web.api.common import number_arg
from web.recap import formats
from web.site import site

blueprint = Blueprint("recap_api", __name__)


def asked_for() -> Recap:
    """Even the GM gets the players' copy unless they ask for their own, so that passing it on is safe."""
    here, args = visit(), request.args
    if args.get("secrets", "false") not in ("true", "false", "1", "0"):
        raise Malformed("`secrets` must be true or false.", "secrets")
    secrets = args.get("secrets") in ("true", "1")
    if secrets and not here.seat.gm:
        raise Forbidden("Only the GM can have the copy with secrets.")
    lens = here.lens if secrets else here.public
    return formats.choose(lens, here.campaign.name, args.get("scope"), args.get("encounter"), number_arg("session"))


def shareable_link() -> Link:
    return formats.replay_link(site().public_url or site().lan_url or request.url_root, visit().campaign.id)


@blueprint.get("/api/campaigns/<campaign>/recap")
@any_seat
def recap(campaign: str) -> ResponseReturnValue:
    found, kind = asked_for(), request.args.get("format", "json")
    body = formats.render(found, kind, shareable_link())
    response = Response(body, content_type=formats.FORMATS[kind][0])
    if kind in ("md", "html", "csv"):
        response.headers["Content-Disposition"] = f'attachment; filename="{formats.file_name(found, kind)}"'
    return response
