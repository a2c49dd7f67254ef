"""The changes to sheets that wait for the GM."""

from typing import TypedDict

from flask import Blueprint

from web.api.operations import operation
from web.board import sheet_reviews
from web.http.access import gm_only, visit

blueprint = Blueprint("sheet_changes_api", __name__)


class WaitingChanges(TypedDict):
    changes: list[sheet_reviews.SheetReview]


@blueprint.get("/api/campaigns/<campaign>/changes")
@gm_only
@operation("List the changes to sheets that wait for the GM, each in full")
def changes(campaign: str) -> WaitingChanges:
    return {"changes": sheet_reviews.waiting(visit().lens)}
