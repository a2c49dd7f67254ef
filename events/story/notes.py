"""Narration."""

from events.base import StoryEvent
from events.field_markers import Audience, Masked
from events.ids import FighterId, NoteId


class Narrated(StoryEvent, frozen=True, tag="note.added"):
    audience = Audience.IN_SIGHT
    recapped = True

    note: NoteId
    text: str
    speaker: Masked[FighterId | None] = None


AnyEvent = Narrated
