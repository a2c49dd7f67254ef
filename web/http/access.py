"""Who is asking, and whether this route is theirs. A view that declares no access is refused to everyone."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeVar

from flask import Flask, Response, current_app, g, request, session
from flask_wtf.csrf import CSRFProtect
from werkzeug.exceptions import Unauthorized

from events.errors import Forbidden
from events.ids import GM_SEAT, SeatId
from events.store import vault
from events.store.store import Campaign
from projections.history.ledger import MAIN_GM, PUBLIC, Seat
from projections.history.table import Table
from projections.lens.visibility import Lens
from projections.state import State
from web.http.site import library, site

COOKIE_DAYS = 400
Level = Literal["anyone", "seat", "gm", "host"]
Route = TypeVar("Route", bound=Callable[..., Any])


def _declare(level: Level) -> Callable[[Route], Route]:
    def decorate(view: Route) -> Route:
        view.access = level  # type: ignore[attr-defined]
        return view

    return decorate


anyone = _declare("anyone")  # no token: the view shows nothing of any campaign, or checks a secret of its own
any_seat = _declare("seat")  # a seat in the URL's <campaign>
gm_only = _declare("gm")  # a GM of the URL's <campaign>
host_only = _declare("host")  # the main GM, who runs this server


def uploads(limit: int) -> Callable[[Route], Route]:
    """Lets a view take a body of up to this many bytes."""

    def decorate(view: Route) -> Route:
        view.upload_limit = limit  # type: ignore[attr-defined]
        return view

    return decorate


@dataclass
class Visit:
    """One request's seat at one campaign."""

    campaign: Campaign
    table: Table  # holds every secret: hand templates `state`, or what `lens` gives
    seat: Seat

    @cached_property
    def lens(self) -> Lens:
        return Lens(self.table, self.seat)

    @cached_property
    def public(self) -> Lens:
        """What the players see."""
        return Lens(self.table, PUBLIC)

    @cached_property
    def state(self) -> State:
        return self.lens.state(self.table.state)


def visit() -> Visit:
    found: Visit = g.visit
    return found


def _cookie(campaign_id: str | None) -> str:
    return f"fatelog_{site().tag}_{campaign_id or GM_SEAT}"


def remember(response: Response, campaign_id: str | None, token: str) -> None:
    """Keep a seat's token, or with no campaign the main GM's, in this browser."""
    response.set_cookie(
        _cookie(campaign_id), token, max_age=COOKIE_DAYS * 86400, httponly=True, samesite="Lax", secure=site().secure
    )


def same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode(errors="replace"))


def wrong_token(message: str = "That token is not valid. Ask the GM for a new link.") -> Unauthorized:
    site().guesses.spend(request.remote_addr or "")
    return Unauthorized(message)


def holder(token: str) -> tuple[str | None, SeatId] | None:
    """The campaign and seat of a token. The main GM's has no campaign."""
    if same(token, site().gm_token):
        return None, GM_SEAT
    with library().database.session() as db:
        return vault.holder(db, token)


def held_seats() -> dict[str | None, SeatId]:
    """The seats that this browser has tokens for, by campaign."""
    prefix = _cookie("-").removesuffix("-")
    return dict(
        found for name, token in request.cookies.items() if name.startswith(prefix) and (found := holder(token))
    )


def _identify(campaign_id: str | None) -> tuple[str | None, SeatId]:
    if header := request.headers.get("Authorization"):
        scheme, _, token = header.partition(" ")
        tokens = [token.strip()] if scheme.lower() == "bearer" else [""]
    else:
        tokens = [
            request.cookies[name]
            for name in dict.fromkeys(map(_cookie, (None, campaign_id)))
            if name in request.cookies
        ]
    for token in tokens:
        if found := holder(token):
            return found
    if tokens:
        raise wrong_token()
    if request.path.startswith("/api/"):
        raise Unauthorized("Send a token, as `Authorization: Bearer TOKEN`.")
    raise Unauthorized("You have no seat here yet. Open the link that fatelog printed, or scan the GM’s QR code.")


def _admit(level: Level, campaign_id: str | None) -> None:
    own_campaign, seat_id = _identify(campaign_id)
    if own_campaign is not None and (level == "host" or own_campaign != campaign_id):
        raise Forbidden(
            "Only this server’s main GM can do that." if level == "host" else "Your seat is in another campaign."
        )
    g.host = own_campaign is None
    if campaign_id is None:
        return
    campaign, table = library().open(campaign_id)
    seat = MAIN_GM if g.host else table.moment.ledger.seats.get(seat_id)
    if seat is None or seat.revoked:
        raise Unauthorized("This seat has been revoked. Ask the GM for a new link.")
    if not seat.gm:
        (site().reads if request.method == "GET" else site().writes).spend(f"{campaign_id} {seat_id}")
    g.visit = Visit(campaign, table, seat)
    if level == "gm" and not seat.gm:
        raise Forbidden("Only the GM can do that.")


def install(app: Flask) -> None:
    csrf = CSRFProtect(app)

    @app.before_request
    def check() -> None:
        if request.endpoint in (None, "static"):
            return
        view = current_app.view_functions[request.endpoint or ""]
        level: Level | None = getattr(view, "access", None)
        if level is None:
            raise Forbidden("This route is open to nobody.")
        if level != "anyone":
            _admit(level, (request.view_args or {}).get("campaign"))
        if limit := getattr(view, "upload_limit", None):
            request.max_content_length = request.max_form_memory_size = limit
        if request.method not in ("GET", "HEAD", "OPTIONS") and (
            level == "anyone" or not request.headers.get("Authorization")
        ):
            csrf.protect()

    @app.after_request
    def outlast_the_browser(response: Response) -> Response:
        if session.modified:
            session.permanent = True
        return response
