"""The audit's pages: search, one roll explained, why, luck and verification."""

import msgspec
from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from commands import seeds
from commands.files.log_import import MAX_UPLOAD_BYTES
from commands.request.parsing import parse_command
from events.errors import FatelogError, Refused, StoreError
from events.ids import ActionId
from projections.audit import disputes, search
from projections.audit.explain import explain as explain_roll
from projections.audit.luck import luck as luck_report
from projections.audit.retired_fighters import retired_fighters
from web.board import late_offers
from web.http.access import any_seat, gm_only, only_reads, uploads, visit
from web.http.app_state import repository
from web.http.audit_arguments import encounter_arg, requested_query, requested_why
from web.http.error_handlers import status_of
from web.http.uploads import uploaded, verify_for_seat

blueprint = Blueprint("audit", __name__, url_prefix="/c/<campaign>")


@blueprint.get("/audit")
@any_seat
def index(campaign: str) -> ResponseReturnValue:
    here, query = visit(), requested_query()
    moment = here.view.moment
    return render_template(
        "audit/index.html",
        query=query,
        asked={name: value for name, value in msgspec.to_builtins(query).items() if name != "before"},
        results=search.search(here.lens, query),
        kinds=search.HEADINGS,
        fighters={each.id: each.name for each in here.state.fighters.values()},
        departed={
            key: f"{name} ({fight})" if fight else name for key, (name, fight) in retired_fighters(here.lens).items()
        },
        seats={key: here.lens.seat_name(key) for key in moment.ledger.seats},
        encounters=_encounters(),
        disputes=disputes.disputes(here.lens),
        receipt=moment.receipt,
        commitment=moment.ledger.commitment,
        unproved=moment.ledger.rolls,
        revealable=here.seat.gm and seeds.can_reveal(repository(), campaign, here.view),
    )


def _encounters() -> dict[str, str]:
    return {each.id: each.name for each in reversed(visit().state.encounters)}


def _explain_page(action: ActionId, error: str = "", not_asked: str = "") -> str:
    here = visit()
    roll = explain_roll(here.lens, action)
    commitments = {source.commitment for part in roll.parts if part.rolled for source in part.rolled.sources}
    waiting = here.seat.gm and here.view.moment.ledger.commitment in commitments
    provable = waiting and seeds.can_reveal(repository(), here.campaign.id, here.view)
    pending = here.view.moment.ledger.disputes.waits(action, here.seat.id)
    has_asked = any(by == here.seat.id for by, _ in here.view.asks_on(action).values())
    return render_template(
        "audit/explain.html",
        roll=roll,
        asked=action,
        error=error,
        not_asked=not_asked,
        provable=provable,
        pending=pending,
        offers=[] if here.seat.gm or roll.sealed or pending or has_asked else late_offers.offers(here.lens, action),
    )


@blueprint.get("/audit/roll/<action>")
@any_seat
def explain(campaign: str, action: ActionId) -> ResponseReturnValue:
    return _explain_page(action)


def _submit_note(action: ActionId, /, **command: str) -> ResponseReturnValue:
    """Submit a command with the form's text. A refusal shows the page again, with the text still in its field."""
    here = visit()
    try:
        sent = parse_command(command | {"text": request.form.get("text", "")})
        repository().submit(here.campaign.id, [sent], here.seat.id)
    except Refused as refusal:
        return _explain_page(action, str(refusal)), status_of(refusal)
    return redirect(url_for(".explain", action=action, _anchor="disputes"), 303)


@blueprint.post("/audit/roll/<action>/dispute")
@any_seat
def dispute(campaign: str, action: ActionId) -> ResponseReturnValue:
    return _submit_note(action, do="dispute", action=action)


@blueprint.post("/audit/roll/<action>/uphold/<dispute>")
@gm_only
def uphold(campaign: str, action: ActionId, dispute: str) -> ResponseReturnValue:
    return _submit_note(action, do="uphold", dispute=dispute)


@blueprint.post("/audit/roll/<action>/grant/<dispute>")
@gm_only
def grant(campaign: str, action: ActionId, dispute: str) -> ResponseReturnValue:
    return _submit_note(action, do="grant", dispute=dispute)


@blueprint.post("/audit/roll/<action>/ask")
@any_seat
def ask(campaign: str, action: ActionId) -> ResponseReturnValue:
    """Ask for a late invoke or stunt, which waits for the GM as a dispute does."""
    here = visit()
    try:
        offer = late_offers.find(here.lens, action, request.form.get("offer", ""))
        sent = {"do": "dispute", "action": action, "text": late_offers.describe(offer), "offer": offer.key}
        repository().submit(here.campaign.id, [parse_command(sent)], here.seat.id)
    except Refused as refusal:
        return _explain_page(action, not_asked=str(refusal)), status_of(refusal)
    return redirect(url_for("table.page"), 303)


@blueprint.post("/audit/reveal")
@gm_only
def reveal(campaign: str) -> ResponseReturnValue:
    seeds.reveal(repository(), campaign, visit().seat.id)
    roll = request.form.get("roll")
    return redirect(url_for(".explain", action=roll) if roll else url_for(".index"), 303)


@blueprint.get("/audit/why")
@any_seat
def why(campaign: str) -> ResponseReturnValue:
    return render_template("audit/why.html", why=requested_why())


@blueprint.get("/audit/luck")
@any_seat
def luck(campaign: str) -> ResponseReturnValue:
    encounter = encounter_arg()
    report = luck_report(visit().lens, encounter)
    return render_template("audit/luck.html", luck=report, encounter=encounter, encounters=_encounters())


@blueprint.route("/audit/verify", methods=["GET", "POST"])
@any_seat
@only_reads
@uploads(MAX_UPLOAD_BYTES)
def verify(campaign: str) -> ResponseReturnValue:
    chosen = request.form.get("own")
    report, error, own = None, None, chosen is not None and not (chosen == "unless_file" and request.files.get("file"))
    if request.method == "POST":
        try:
            report = verify_for_seat(None if own else uploaded(), request.form.get("receipt", ""))
        except StoreError:
            raise
        except FatelogError as refusal:
            error = refusal
    page = render_template("audit/verify.html", report=report, error=error, own=own)
    return page, status_of(error) if error else 200
