"""Narration."""

from events.base import StoryEvent
from events.field_markers import Audience
from events.ids import NoteId


class Narrated(StoryEvent, frozen=True, tag="note.added"):
    audience = Audience.IN_SIGHT
    recapped = True

    note: NoteId
    text: str


AnyEvent = Narrated
