"""What a correction, undoing one, and returning to an earlier moment do to the disputes."""

from collections.abc import Iterable, Iterator

from commands.correct.redecide import Redecider
from commands.correct.requested_edits import belongs_to
from events import ids
from events.commands.corrections import AnyCorrection, ReturnTo
from events.errors import Refused, Stale
from events.ids import ActionId
from events.ledger import DisputeReopened, DisputeSettled
from projections.history.campaign_view import CampaignView
from projections.history.moment import Moment
from rules.editions import EDITIONS


def check_waiting(view: CampaignView, dispute: ActionId, field: str) -> None:
    disputes = view.moment.ledger.disputes
    if dispute not in disputes:
        raise Refused(f"There is no dispute “{dispute}”.", field)
    if disputes[dispute].verdict:
        raise Stale("That dispute is already settled.")


def check_named(view: CampaignView, command: AnyCorrection) -> None:
    for answered in command.answers:
        check_waiting(view, answered, "answers")
    for left in command.leave_open:
        if left not in view.moment.ledger.disputes:
            raise Refused(f"There is no dispute “{left}”.", "leave_open")
        if left in command.answers:
            raise Refused(f"The dispute “{left}” cannot be both answered and left open.", "leave_open")


def _rolls_corrected(redecider: Redecider) -> set[ActionId]:
    """Return the first action of each roll that was corrected, and did not merely come out differently."""
    command, rules = redecider.command, EDITIONS[redecider.draft.rules]
    versions = {each.action: version for each in redecider.changes if (version := each.new or each.old)}
    rolls = {key: belongs_to(version.command) or key for key, version in versions.items()}
    if rules.only_own_roll_settles_a_dispute:
        # The step that a rewind names stays as it is.
        own = versions.get(redecider.subject) or redecider.anchor
        return {belongs_to(own.command) or own.id} & set(rolls.values())
    named = {redecider.subject, *redecider.dropped, *command.replace} if rules.disputes_follow_corrections else rolls
    return {roll for key, roll in rolls.items() if key in named} | set(map(ids.opener, command.then))


def disputes_on_its_roll(redecider: Redecider) -> list[ActionId]:
    """Return the waiting disputes that a correction settles unless it is told not to."""
    view = redecider.view
    # Some other change to the roll does not give a player the invoke or stunt that they asked for.
    waiting = [each for each in view.moment.ledger.disputes.waiting() if view.offer_in(each.id) is None]
    corrected = _rolls_corrected(redecider) if waiting else set()
    disputed = ((each.id, view.latest(each.action)) for each in waiting)
    return [key for key, line in disputed if line and (belongs_to(line.command) or line.id) in corrected]


def of_correction(view: CampaignView, command: AnyCorrection, touched: list[ActionId]) -> list[DisputeSettled]:
    """Return a correction's verdicts. Each holds the GM's answer, and never the reason, which may be secret."""
    settled = {*touched, *command.answers}.difference(command.leave_open)
    waiting = (each.id for each in view.moment.ledger.disputes.waiting() if each.id in settled)
    return [DisputeSettled(each, "corrected", command.answers.get(each, "")) for each in waiting]


def of_reversal(view: CampaignView, request: Moment, redo: bool) -> Iterator[DisputeSettled | DisputeReopened]:
    if isinstance(command := request.asked.command, ReturnTo):
        return of_return(view, view.history.at(command.at if redo else request.actions[0].seq - 1))
    return _replace_verdicts(view, (), _given_by(request)) if redo else _replace_verdicts(view, _given_by(request), ())


def of_return(view: CampaignView, moment: Moment) -> Iterator[DisputeSettled | DisputeReopened]:
    now, then = _standing_at(view, view.moment), _standing_at(view, moment)
    return _replace_verdicts(
        view, [each for each in now if each not in then], [each for each in then if each not in now]
    )


def _given_by(request: Moment) -> list[DisputeSettled]:
    return [each for each in request.asked.noted if isinstance(each, DisputeSettled)]


def _standing_at(view: CampaignView, moment: Moment) -> list[DisputeSettled]:
    """Return the verdicts of the corrections that were in force at this moment."""
    found, stack = [], moment.undo if view.moment.ledger.disputes else None
    while stack:
        if isinstance(command := stack.top.asked.command, ReturnTo):
            stack = view.history.at(command.at).undo
        else:
            found += _given_by(stack.top)
            stack = stack.below
    return found


def _replace_verdicts(
    view: CampaignView, gone: Iterable[DisputeSettled], back: Iterable[DisputeSettled]
) -> Iterator[DisputeSettled | DisputeReopened]:
    """Take some verdicts back and give others again. One that the GM has given by hand in the meantime stands."""
    disputes = view.moment.ledger.disputes
    waiting = {each.id for each in disputes.waiting()}
    for verdict in gone:
        now = disputes[verdict.dispute]
        if (now.verdict, now.answer) == (verdict.verdict, verdict.note) and now.id not in waiting:
            waiting.add(now.id)
            yield DisputeReopened(now.id)
    for verdict in back:
        if verdict.dispute in waiting:
            waiting.remove(verdict.dispute)
            yield verdict
