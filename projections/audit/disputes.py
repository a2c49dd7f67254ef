"""Listing disputes: the rolls that players have flagged for the GM."""

from msgspec import Struct

from events import ids
from events.ids import ActionId
from projections.lens.visibility import Lens
from projections.timeline import timeline


# A dispute, as one seat sees it.
class Flag(Struct, frozen=True):
    id: ActionId
    action: ActionId
    about: str  # the disputed line, as it reads now
    by: str
    at: str
    note: str
    verdict: str | None  # `upheld`, `corrected`, or None while it waits for the GM
    answer: str
    settled_by: str | None
    asks: bool  # for a late invoke or stunt


def disputes(lens: Lens, among: set[ActionId] | None = None) -> list[Flag]:
    """Return the disputes that the seat can see, or only those about the actions in `among`.

    Those still waiting come first, and then the newest.
    """
    found = [
        Flag(
            each.id, each.action, timeline.action_text(lens, action),
            lens.seat_name(each.by, ids.place(each.id)[0]), each.at, each.note,
            each.verdict, each.answer, each.settled_by and lens.seat_name(each.settled_by),
            lens.view.offer_in(each.id) is not None,
        )
        for each in reversed([*lens.view.moment.ledger.disputes.values()])
        if (among is None or each.action in among)
        and (action := lens.view.latest(each.action)) and lens.action(action)
    ]  # fmt: skip
    return sorted(found, key=lambda each: each.verdict is not None)
