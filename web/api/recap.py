"""The recap in any format, its sentences, and the GM's edits."""

from typing import Annotated, TypedDict

from flask import Blueprint, Response

from projections.recap import Recap, editing
from web.api.operations import JSON, operation
from web.http.access import any_seat, gm_only, visit
from web.http.arguments import arguments, one_of
from web.recap import formats
from web.recap.requested import WhichRecap, WhichStory, players_selection, requested_recap, shareable_link

blueprint = Blueprint("recap_api", __name__)


class RecapAs(WhichRecap, frozen=True):
    format: Annotated[str, one_of(formats.FORMATS)] = "json"


class DiscordRecap(TypedDict):
    """The format `discord`: each part fits one message."""

    parts: list[str]


_MEDIA = {media.partition(";")[0]: str for media, _ in formats.FORMATS.values()} | {JSON: Recap | DiscordRecap}


@blueprint.get("/api/campaigns/<campaign>/recap")
@any_seat
@operation("Recap an encounter, a game session or the campaign", query=RecapAs, media=_MEDIA)
def recap(campaign: str) -> Response:
    kind = arguments(RecapAs).format
    found = requested_recap("full" if kind == "csv" else None)
    body = formats.render(found, kind, shareable_link())
    response = Response(body, content_type=formats.FORMATS[kind][0])
    if not response.is_json:
        response.headers.set("Content-Disposition", "attachment", filename=formats.file_name(found, kind))
    return response


class RecapSentences(TypedDict):
    sentences: list[editing.ListedSentence]


class RecapEdits(TypedDict):
    edits: list[editing.ListedEdit]


@blueprint.get("/api/campaigns/<campaign>/recap/sentences")
@gm_only
@operation("List the sentences of the players’ recap, to edit them", query=WhichStory)
def sentences(campaign: str) -> RecapSentences:
    return {"sentences": editing.sentences(players_selection())}


@blueprint.get("/api/campaigns/<campaign>/recap/edits")
@any_seat
@operation("List the GM’s edits to the recaps, the latest first")
def edits(campaign: str) -> RecapEdits:
    return {"edits": editing.edits(visit().public, visit().seat.gm)}
