"""Narration."""

from commands.decide.context import Context
from events import ids
from events.commands.notes import Narrate
from events.errors import Refused
from events.story.notes import Narrated
from events.story.secrets import SecretHidden


def narrate(context: Context, command: Narrate) -> None:
    if not command.text:
        raise Refused("Write something to add to the story.", "text")
    speaker = context.fighter(command.speaker).id if command.speaker else None
    if command.hidden:
        context.emit(SecretHidden(ids.note(context.action)))
    context.emit(Narrated(ids.note(context.action), command.text, speaker))
