"""What a correction, and undoing one, does to the disputes."""

from collections.abc import Iterator

from commands.correct.edits import belongs_to
from commands.correct.retelling import Retelling
from events import ids
from events.errors import Refused, Stale
from events.ids import ActionId
from events.ledger import DisputeReopened, DisputeSettled
from projections.history.history import Moment
from projections.history.table import Table
from rules.editions import EDITIONS


def check_waiting(table: Table, dispute: ActionId, field: str) -> None:
    disputes = table.moment.ledger.disputes
    if dispute not in disputes:
        raise Refused(f"There is no dispute “{dispute}”.", field)
    if disputes[dispute].verdict:
        raise Stale("That dispute is already settled.")


def _rolls_corrected(retelling: Retelling) -> set[ActionId]:
    """By their first actions. One that merely comes out differently, as when a box rolls down, was not looked at."""
    command = retelling.command
    named = {retelling.subject, *retelling.dropped, *command.replace}
    every = not EDITIONS[retelling.draft.rules].disputes_follow_corrections
    versions = (each.new or each.old for each in retelling.changes if every or each.action in named)
    return {belongs_to(each.command) or each.id for each in versions if each} | set(map(ids.opener, command.then))


def of_correction(retelling: Retelling) -> Iterator[DisputeSettled]:
    table, answers = retelling.table, retelling.command.answers
    for answered in answers:
        check_waiting(table, answered, "answers")
    waiting = table.moment.ledger.disputes.waiting()
    corrected = _rolls_corrected(retelling) if waiting else set()
    for dispute in waiting:
        disputed = table.latest(dispute.action)
        touched = disputed is not None and (belongs_to(disputed.command) or disputed.id) in corrected
        # Some other change to the roll does not give a player the invoke or stunt that they asked for.
        if dispute.id in answers or (touched and table.offer_in(dispute.id) is None):
            # Not its reason, which may be secret.
            yield DisputeSettled(dispute.id, "corrected", answers.get(dispute.id, ""))


def of_reversal(table: Table, request: Moment, redo: bool) -> Iterator[DisputeSettled | DisputeReopened]:
    """A verdict that the GM has given by hand in the meantime stands."""
    for verdict in (each for each in request.asked.noted if isinstance(each, DisputeSettled)):
        now = table.moment.ledger.disputes[verdict.dispute]
        if redo and now.verdict is None:
            yield verdict
        elif not redo and (now.verdict, now.answer) == (verdict.verdict, verdict.note):
            yield DisputeReopened(verdict.dispute)
