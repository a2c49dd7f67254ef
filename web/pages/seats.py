"""Seats: the invitation that players scan, picking a fighter, and the GM's list."""

import segno
from flask import Blueprint, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from commands import seating
from commands.request.parsing import parse_command
from events.commands.bookkeeping import AssignSeat
from events.errors import Missing, Refused
from events.store import store
from events.store.store import Campaign
from projections.history.ledger import PUBLIC
from projections.history.table import Table
from projections.lens.visibility import Lens
from web.http import access
from web.http.access import anyone, gm_only, visit
from web.http.links import invitation_url, shared_base
from web.http.site import library, site

blueprint = Blueprint("seats", __name__)


def _invited(campaign_id: str, invitation: str) -> tuple[Campaign, Table]:
    try:
        with library().database.session() as db:
            invited = access.same(invitation, store.campaign(db, campaign_id).invitation)
    except Missing:
        invited = False
    if not invited:
        raise access.wrong_token("That invitation is no longer valid. Scan the GM’s QR code again.")
    return library().open(campaign_id)


def _pick(campaign: Campaign, table: Table, error: str = "") -> str:
    state = Lens(table, PUBLIC).state(table.state)
    party = [each for each in state.fighters.values() if each.side == "players"]
    with library().database.session() as db:
        taken = seating.held(db, campaign.id, table)
    return render_template("seats/join.html", title=campaign.name, party=party, taken=taken, error=error)


@blueprint.get("/join/<key>/<invitation>")
@anyone
def join(key: str, invitation: str) -> ResponseReturnValue:
    campaign, table = _invited(key, invitation)
    seat = table.moment.ledger.seats.get(access.held_seats().get(key, PUBLIC.id))
    if seat and not seat.revoked and not seat.spectator:
        return redirect(url_for("table.page", campaign=key), 303)
    return _pick(campaign, table)


@blueprint.post("/join/<key>/<invitation>")
@anyone
def sit(key: str, invitation: str) -> ResponseReturnValue:
    campaign, _ = _invited(key, invitation)
    site().writes.spend(f"join {request.remote_addr}")
    try:
        token = seating.sit(library(), key, request.form.get("fighter") or None)
    except Refused as refusal:
        return _pick(campaign, library().table(key), str(refusal)), 422
    response = make_response(redirect(url_for("table.page", campaign=key), 303))
    access.remember(response, key, token)
    return response


def _page(link: str | None = None) -> str:
    here = visit()
    table = library().table(here.campaign.id)
    invitation = invitation_url(shared_base(), here.campaign)
    return render_template(
        "seats/page.html",
        invitation=invitation,
        qr=segno.make(invitation).svg_data_uri(scale=8, light="#fff"),
        reachable=bool(site().public_url or site().lan_url) or request.remote_addr not in ("127.0.0.1", "::1"),
        seats=[each for each in table.moment.ledger.seats.values() if not each.revoked][1:],
        seat_name=Lens(table, here.seat).seat_name,
        fighters=list(table.state.fighters.values()),
        new_link=link,
    )


@blueprint.get("/c/<campaign>/seats")
@gm_only
def page(campaign: str) -> ResponseReturnValue:
    return _page()


@blueprint.post("/c/<campaign>/seats")
@gm_only
def change(campaign: str) -> ResponseReturnValue:
    typed, by = request.form, visit().seat.id
    job, seat = typed.get("job"), typed.get("seat")
    if job == "invitation":
        library().update(campaign, invitation=store.new_invitation())
    elif job == "revoke":
        library().submit(campaign, [parse_command({"do": "revoke_seat", "seat": seat})], by)
    else:
        command = parse_command(
            {"do": "assign_seat", "seat": seat, "fighters": typed.getlist("fighters"), "gm": "gm" in typed}
        )
        assert isinstance(command, AssignSeat)
        if seat is None:
            return _page(f"{shared_base()}/enter/{library().add_seat(campaign, command, by)[1]}")
        library().submit(campaign, [command], by)
    return redirect(url_for(".page"), 303)
