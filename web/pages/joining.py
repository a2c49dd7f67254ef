"""Joining a campaign: picking a fighter, by invitation or after losing one, and waiting for the GM to agree."""

from contextlib import suppress

from flask import Blueprint, Response, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from commands.seating import occupancy, picking, seat_requests
from events.errors import Missing, Refused, Stale
from events.store import store
from events.store.store import Campaign
from projections.history.campaign_view import CampaignView
from projections.history.ledger import PUBLIC, Seat
from projections.lens.visibility import Lens
from web.http import access, cookies, screen_parameter
from web.http.access import any_seat, anyone, visit
from web.http.app_state import app_state, repository
from web.http.screen_parameter import players_screen

blueprint = Blueprint("joining", __name__)


class _JoinFlow:
    """One window's progress in joining a campaign. It picks and waits at one address, so a reload is always safe."""

    def __init__(self, campaign: Campaign, view: CampaignView, seat: Seat | None = None) -> None:
        self.campaign, self.view = campaign, view
        held = cookies.seats_at(campaign.id, view)
        self.gms_browser = any(each.gm and not each.revoked for each in held)
        # In a GM's browser, each window may be someone else.
        self.others = [each for each in held if not each.gm and not each.revoked] if self.gms_browser else []
        self.seat = seat or (None if self.gms_browser else next(iter(held), None))
        self.ticket = request.cookies.get(cookies.ticket_cookie(campaign.id), "")
        self.ask = seat_requests.by_ticket(repository(), campaign.id, self.ticket)
        self.waiting = self.ask is not None and seat_requests.is_waiting(self.ask)
        self.must_ask = self.seat is not None and picking.must_ask(view, self.seat)

    def _to_the_table(self, seat: Seat) -> Response:
        screen = screen_parameter.screen_of(seat.id) if self.gms_browser and not seat.gm else None
        return make_response(redirect(url_for("table.page", campaign=self.campaign.id, screen=screen), 303))

    def _reload(self) -> Response:
        return make_response(redirect(url_for(request.endpoint or "", **(request.view_args or {})), 303))

    def _redirect_if_seated(self) -> Response | None:
        """Return the redirect to the table if there is nothing left to pick, and otherwise None."""
        if self.ask and self.ask.granted:
            # The answer may be newer than the view that this request began with.
            granted = repository().view(self.campaign.id).moment.ledger.seats[self.ask.granted]
            seat_requests.leave_old_seat(repository(), self.campaign.id, self.ask)
            response = access.sign_in(self.campaign.id, granted, seat_requests.token_in(self.ticket))
            response.delete_cookie(cookies.ticket_cookie(self.campaign.id))
            return response
        if self.seat and not self.seat.revoked and not picking.plays_nobody(self.view, self.seat):
            self._withdraw()  # the GM has given them a fighter some other way
            return self._to_the_table(self.seat)
        return None

    def _page(self, error: str = "") -> str:
        state = Lens(self.view, PUBLIC).state(self.view.state)
        if self.ask and self.waiting:
            wanted = state.fighter(self.ask.fighter)
            return render_template("seats/waiting.html", title=self.campaign.name, ask=self.ask, fighter=wanted)
        with repository().database.session() as db:
            taken = occupancy.claimed_fighters(db, self.campaign.id, self.view)
        return render_template(
            "seats/join.html",
            title=self.campaign.name,
            party=[each for each in state.fighters.values() if each.side == "players"],
            taken=taken.difference(*(each.fighters for each in self.others)),
            must_ask=self.must_ask,
            revoked=self.seat is not None and self.seat.revoked,
            last=self.ask,
            lapse_minutes=seat_requests.LAPSE_MINUTES,
            error=error,
        )

    def show(self) -> ResponseReturnValue:
        if "HX-Request" in request.headers:
            still = self.waiting and (not self.seat or self.seat.revoked or picking.plays_nobody(self.view, self.seat))
            return Response(status=204, headers={} if still else {"HX-Refresh": "true"})
        return self._redirect_if_seated() or self._page()

    def choose(self) -> ResponseReturnValue:
        try:
            return self._redirect_if_seated() or self._pick()
        except Refused as refusal:
            self.view = repository().view(self.campaign.id)
            return self._page(str(refusal)), 429 if isinstance(refusal, seat_requests.TooManyAsks) else 422

    def _withdraw(self) -> None:
        if self.ask and self.waiting:
            with suppress(Stale, Missing):  # the GM was quicker
                seat_requests.close(repository(), self.campaign.id, self.ask.id, "withdrawn")

    def _pick(self) -> Response:
        key, seat, typed = self.campaign.id, self.seat, request.form
        fighter = typed.get("ask") or typed.get("fighter") or None
        if "withdraw" in typed:
            self._withdraw()
        if "withdraw" in typed or self.waiting:
            return self._reload()
        if seat and not seat.revoked and fighter is None:
            return self._to_the_table(seat)
        for other in self.others:
            if fighter in other.fighters or (fighter is None and other.spectator):
                return self._to_the_table(other)
        if self.must_ask or "ask" in typed:
            ticket = seat_requests.ask(repository(), key, fighter, seat.id if seat else None, self.ask)
            response = self._reload()
            cookies.set_cookie(response, cookies.ticket_cookie(key), ticket, days=1)
            return response
        if seat and fighter:
            picking.claim_fighter(repository(), key, seat.id, fighter)
            return self._to_the_table(seat)
        made, token = picking.take_new_seat(repository(), key, fighter)
        return access.sign_in(key, repository().view(key).moment.ledger.seats[made], token)


def _flow_for_invitation(campaign_id: str, invitation: str) -> _JoinFlow:
    try:
        with repository().database.session() as db:
            invited = cookies.same_secret(invitation, store.campaign(db, campaign_id).invitation)
    except Missing:
        invited = False
    if not invited:
        raise access.wrong_token("That invitation is no longer valid. Scan the GM’s QR code again.")
    (app_state().writes if request.method == "POST" else app_state().reads).hit(f"join {request.remote_addr}")
    return _JoinFlow(*repository().open(campaign_id))


@blueprint.route("/join/<key>/<invitation>", methods=["GET", "POST"])
@anyone
@players_screen
def join(key: str, invitation: str) -> ResponseReturnValue:
    flow = _flow_for_invitation(key, invitation)
    return flow.choose() if request.method == "POST" else flow.show()


@blueprint.route("/c/<campaign>/pick", methods=["GET", "POST"])
@any_seat
def pick_again(campaign: str) -> ResponseReturnValue:
    """Let a seat whose fighters are gone pick another. A seat that was given a link to watch may not."""
    here = visit()
    if not picking.stranded(here.view, here.seat):
        if "HX-Request" in request.headers:
            return Response(status=204, headers={"HX-Refresh": "true"})
        return redirect(url_for("table.page"), 303)
    flow = _JoinFlow(here.campaign, here.view, here.seat)
    return flow.choose() if request.method == "POST" else flow.show()
