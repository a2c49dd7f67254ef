"""Narration."""

from events.base import StoryEvent
from events.ids import NoteId
from events.marks import Audience


class Narrated(StoryEvent, frozen=True, tag="note.added"):
    audience = Audience.IN_SIGHT
    recapped = True

    note: NoteId
    text: str


AnyEvent = Narrated
