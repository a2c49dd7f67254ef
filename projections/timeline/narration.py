"""Narration as it is read, with who wrote it and as whom."""

from collections.abc import Callable

from events import ids
from events.story.notes import Narrated
from projections.history.moment import Moment
from projections.lens.visibility import Lens
from projections.words import quoted


def players_request(lens: Lens, note: Narrated) -> Moment | None:
    """Return the request that first wrote a note, if a player sent it. A correction does not make it the GM's."""
    versions = lens.view.history.versions(ids.maker(note.note))
    if not versions:  # it exists only in a correction's preview
        return None
    request = versions[0][0]
    seat = request.ledger.seats.get(request.by)
    return request if seat and not seat.gm else None


def credited(lens: Lens, note: Narrated, name: Callable[[str], str]) -> str:
    """Return a note's text after its speaker and its author. The GM's own narration stands alone."""
    request = players_request(lens, note)
    author = lens.seat_name(request.by, request.seq) if request else "GM"
    if note.speaker is None:
        return f"{_capital(author)}: {note.text}" if request else note.text
    speaker = name(note.speaker)
    credit = speaker if author in (speaker, f"{speaker}’s player") else f"{speaker} ({author})"
    return f"{_capital(credit)}: {quoted(note.text)}"


def _capital(credit: str) -> str:
    return f"S{credit[1:]}" if credit.startswith("someone unseen") else credit
