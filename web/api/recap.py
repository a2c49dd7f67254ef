"""The recap, in any format."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from web.http.access import any_seat
from web.recap import formats
from web.recap.asking import asked_for, shareable_link

blueprint = Blueprint("recap_api", __name__)


@blueprint.get("/api/campaigns/<campaign>/recap")
@any_seat
def recap(campaign: str) -> ResponseReturnValue:
    found, kind = asked_for(), request.args.get("format", "json")
    body = formats.render(found, kind, shareable_link())
    response = Response(body, content_type=formats.FORMATS[kind][0])
    if kind in ("md", "html", "csv"):
        response.headers["Content-Disposition"] = f'attachment; filename="{formats.file_name(found, kind)}"'
    return response
