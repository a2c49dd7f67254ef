"""Read which recap a request asks for, and build the address that its links lead to."""

from typing import Annotated

from msgspec import Meta, Struct

from events.errors import Forbidden
from projections.lens.visibility import Lens
from projections.recap import Recap, Selection
from projections.recap.text_formats import Link
from web.http.access import visit
from web.http.arguments import arguments, one_of
from web.http.links import shared_base
from web.http.screen_parameter import screen
from web.recap import formats


class WhichStory(Struct, frozen=True):
    scope: Annotated[str, one_of(formats.SCOPES)] | None = None
    encounter: Annotated[str, Meta(description="An encounter’s id; by default the latest.")] | None = None
    session: Annotated[int, Meta(description="A game session, counted from 1.")] | None = None


class WhichRecap(WhichStory, frozen=True):
    secrets: Annotated[bool, Meta(description="The GM’s own copy.")] = False
    length: Annotated[str, one_of(formats.LENGTHS)] = "full"


def _selection(lens: Lens, asked: WhichStory) -> Selection:
    return formats.select(lens, visit().campaign.name, asked.scope, asked.encounter, asked.session)


def players_selection() -> Selection:
    """Return the part of the story that the query string names, as the players see it."""
    return _selection(visit().public, arguments(WhichStory))


def requested_recap(length: str | None = None) -> Recap:
    """Return the recap that the query string asks for.

    Even the GM gets the players' copy unless they ask for their own, so that passing it on is safe.
    """
    here, asked = visit(), arguments(WhichRecap)
    if asked.secrets and not here.seat.gm:
        raise Forbidden("Only the GM can have the copy with secrets.")
    return _selection(here.lens if asked.secrets else here.public, asked).recap(
        formats.length_named(length or asked.length)
    )


def shareable_link() -> Link:
    return formats.replay_link(shared_base(), visit().campaign.id, screen())
