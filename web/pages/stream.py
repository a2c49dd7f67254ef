"""The stream of Server-Sent Events that keeps a board up to date.

`moved` gives the log's head, and the page fetches its board if it shows another. `board` spares it that trip: it holds
the board as this seat sees it, and the head that it follows on from. `asked` tells a GM that those who wait for a seat
have changed.
"""

import time
from collections.abc import Iterator
from contextlib import suppress

import msgspec
from flask import Blueprint, Response, current_app, g, request, session
from flask.typing import ResponseReturnValue

from commands.seating import seat_requests
from events.errors import StoreError
from events.store.store import Campaign
from projections.history.campaign_view import CampaignView
from projections.history.not_loaded import NotLoaded
from web.board import rendering
from web.http import assets
from web.http.access import Visit, any_seat, visit
from web.http.app_state import app_state
from web.http.screen_parameter import screen

blueprint = Blueprint("stream", __name__)

HEARTBEAT_SECONDS = 10
ASKS_SECONDS = 1.5


class _Stream:
    """One viewer's stream. It outlives its request, so it copies what it needs from that."""

    def __init__(self) -> None:
        self.app_state, self.here, self.board_name = app_state(), visit(), request.args.get("view", "")
        self.browser, self.environ = session.get("csrf_token"), request.environ
        self.request_context = current_app.request_context
        self.screen, self.host = screen(), g.host
        drawn_with = {"role": self.here.role, "assets": assets.fingerprint()}
        if any(request.args.get(name, now) != now for name, now in drawn_with.items()):
            self.board_name = (
                ""  # the page was drawn for someone else or by another release, and must not be sent a board
            )
        self.asks: list[str] = []
        self.next_poll = 0.0

    def events(self) -> Iterator[bytes]:
        hub, campaign_id = self.app_state.hub, self.here.campaign.id
        gone = self.environ.get("waitress.client_disconnected", lambda: False)
        with hub.watching(campaign_id, self.browser) as moved:
            # If there are too many streams, this one ends at once, and reconnecting becomes polling.
            yield b"retry: %d\n" % (500 if moved else 1500) + _moved_event(self.here.view)
            if moved is None:
                yield from self._presence_and_asks()
                return
            hub.wake(campaign_id)
            spoke = time.monotonic()
            while not hub.stopping.is_set() and not gone():
                moved.clear()
                campaign, view = hub.latest(campaign_id) or (self.here.campaign, self.here.view)
                if view.moment.hash != self.here.view.moment.hash:
                    here = self._still_seated(campaign, view)
                    if here is None:
                        yield _moved_event(view)
                        return  # to connect again, it must show its token again
                    yield self._board_event(here) if self.board_name in rendering.BOARD_NAMES else _moved_event(view)
                    self.here, spoke = here, time.monotonic()
                elif time.monotonic() - spoke > HEARTBEAT_SECONDS:
                    yield _moved_event(view)
                    spoke = time.monotonic()
                yield from self._presence_and_asks()
                moved.wait(1)

    def _presence_and_asks(self) -> Iterator[bytes]:
        """Note that this seat is connected, and tell a GM if the requests for seats have changed.

        Both are kept in the database, where every process finds them.
        """
        here = self.here
        self.app_state.hub.presence.note(here.campaign.id, here.holder.id)
        if here.seat.gm and self.board_name in rendering.BOARD_NAMES and time.monotonic() >= self.next_poll:
            self.next_poll, known = time.monotonic() + ASKS_SECONDS, self.asks
            with suppress(StoreError):
                self.asks = [each.id for each in seat_requests.waiting(self.app_state.repository, here.campaign.id)]
            if self.asks != known:
                yield b"event: asked\ndata: %d\n\n" % len(self.asks)

    def _still_seated(self, campaign: Campaign, view: CampaignView) -> Visit | None:
        """Return the visit at the newer view.

        Return None if the seat has changed, or if the log no longer holds what was last sent, as after a restore.
        """
        before, holder = self.here.view.moment, self.here.holder
        loaded = view.history.snapshot_seq <= before.seq < view.moment.seq
        follows = loaded and view.history.at(before.seq).hash == before.hash
        same_seat = view.moment.ledger.seats.get(holder.id) == holder
        return Visit(campaign, view, self.here.seat, holder) if follows and same_seat else None

    def _board_event(self, here: Visit) -> bytes:
        """Return the `board` event. It is encoded once for all who follow on from the same head and see the same."""
        key, after = rendering.board_key(here, self.screen, self.board_name), self.here.view.moment.receipt

        def draw() -> str:
            with self.request_context(self.environ):
                g.visit, g.host, g.screen = here, self.host, self.screen
                return rendering.render_board(self.board_name)

        def encode() -> bytes:
            sent = {"after": after, "head": here.view.moment.receipt, "html": self.app_state.board_cache.get(key, draw)}
            return b"event: board\ndata: %b\n\n" % msgspec.json.encode(sent)

        with self.app_state.follower_queue.turn():  # first, as a fetch takes it, or each would wait for the other
            try:
                return self.app_state.push_cache.get((key, after), encode)
            except NotLoaded:
                return _moved_event(here.view)  # the page fetches its board, and that request loads what it needs


def _moved_event(view: CampaignView) -> bytes:
    return f"event: moved\ndata: {view.moment.receipt}\n\n".encode()


@blueprint.get("/c/<campaign>/stream")
@any_seat
def follow(campaign: str) -> ResponseReturnValue:
    return Response(_Stream().events(), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
