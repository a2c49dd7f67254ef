"""The changes to sheets that wait for the GM, and the gear that can be picked for one."""

from typing import TypedDict

from flask import Blueprint

from projections.queries.known_gear import KnownGear, known_gear
from web.api.operations import operation
from web.board import sheet_reviews
from web.http.access import any_seat, gm_only, visit

blueprint = Blueprint("sheet_changes_api", __name__)


class WaitingChanges(TypedDict):
    changes: list[sheet_reviews.SheetReview]


@blueprint.get("/api/campaigns/<campaign>/changes")
@gm_only
@operation("List the changes to sheets that wait for the GM, each in full")
def changes(campaign: str) -> WaitingChanges:
    return {"changes": sheet_reviews.waiting(visit().lens)}


@blueprint.get("/api/campaigns/<campaign>/gear")
@any_seat
@operation("List the weapons and armor that have been on a sheet which this seat sees")
def gear(campaign: str) -> KnownGear:
    return known_gear(visit().lens)
