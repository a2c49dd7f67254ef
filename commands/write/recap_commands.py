"""Starring a line, and the GM's edits to the recap."""

from typing import assert_never

from events import ids
from events.commands.ledger import AddToRecap, EditRecap, RecapCommand, Star
from events.errors import Forbidden, Refused
from events.ids import ActionId
from events.ledger import LineStarred, SentenceEdited
from projections.history import story
from projections.history.campaign_view import CampaignView
from projections.history.ledger import Seat
from projections.lens.visibility import Lens
from projections.recap.originals import Originals

MAX_MARKS = 5000  # of stars in a campaign, and of edited sentences


def decide(view: CampaignView, seat: Seat, command: RecapCommand, action: ActionId) -> LineStarred | SentenceEdited:
    """Return the event. It never reads the recap, whose words may change from release to release."""
    edits = view.moment.ledger.recap_edits
    match command:
        case Star():
            return _starred(view, seat, command)
        case EditRecap():
            old = edits.get(_sentence(command.sentence, "sentence"))
            if old and old.after and command.text == "":
                raise Refused("Write something, or cut the sentence.", "text")
            return SentenceEdited(command.sentence, command.text, command.tell, old.after if old else "")
        case AddToRecap():
            if not command.text:
                raise Refused("Write something to add to the recap.", "text")
            anchor = edits.get(_sentence(command.after, "after"))
            return SentenceEdited(action, command.text, "always", (anchor and anchor.after) or command.after)
        case _:
            assert_never(command)


def _sentence(key: str, field: str) -> str:
    if ids.line_of(key) is None:
        raise _no_such_sentence(key, field)
    return key


def _no_such_sentence(key: str, field: str) -> Refused:
    return Refused(f"The players’ recap has no sentence “{key}”.", field)


def _starred(view: CampaignView, seat: Seat, command: Star) -> LineStarred:
    version = view.latest(command.action) if Lens(view, seat).sees_line(command.action) else None
    if version is None:
        raise Refused(f"There is no action “{command.action}” to star.", "action")
    line = story.opener_of(version)
    by = view.moment.ledger.stars.starred_by(line)
    if command.starred == (by is not None):
        raise Refused("That line is starred already." if by else "That line is not starred.", "action")
    if by not in (None, seat.id) and not seat.gm:
        raise Forbidden("Only the GM, or whoever starred that line, can take its star off.")
    return LineStarred(line, command.starred)


def check_new(view: CampaignView, command: RecapCommand) -> None:
    """Refuse a new request that passes a limit, or names a sentence which the players' recap lacks.

    The GM edits only what the players read, so that no wording is made from a secret.
    """
    ledger = view.moment.ledger
    if isinstance(command, Star):
        if command.starred and sum(each.by is not None for each in ledger.stars.values()) >= MAX_MARKS:
            raise Refused(f"A campaign holds at most {MAX_MARKS:,} starred lines.")
        return
    key, field = (command.sentence, "sentence") if isinstance(command, EditRecap) else (command.after, "after")
    known = ledger.recap_edits.get(key)
    if (known is None or isinstance(command, AddToRecap)) and len(ledger.recap_edits) >= MAX_MARKS:
        raise Refused(f"A campaign’s recaps hold at most {MAX_MARKS:,} edited sentences.")
    takes_back = known and isinstance(command, EditRecap) and not command.text
    if not (takes_back or (known and known.after)) and Originals(view).now(_sentence(key, field)) is None:
        raise _no_such_sentence(key, field)
