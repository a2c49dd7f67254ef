"""Hiding and revealing."""

import msgspec

from commands.decide.contests import contest_of
from commands.decide.context import Context
from commands.decide.countdowns import countdown_of
from commands.decide.foe_numbering import renumber_revealed
from events import ids
from events.commands.secrets import Hide, Reveal, Secrecy
from events.errors import Refused
from events.story.secrets import SecretHidden, SecretRevealed


def _subject(context: Context, command: Secrecy) -> tuple[str, str]:
    """Return the id of the thing named, and its text if it is an aspect, a countdown or a contest."""
    if sum(each is not None for each in msgspec.structs.astuple(command)) != 1:
        raise Refused("Name one fighter, sheet, aspect, countdown, contest or note.")
    if command.countdown:
        return command.countdown, countdown_of(context, command.countdown).name
    if command.contest:
        return command.contest, contest_of(context, command.contest).name
    if command.aspect:
        aspect = context.aspect(command.aspect)
        if aspect.slot:
            raise Refused("A consequence is in plain sight. Hide its fighter instead.", "aspect")
        return aspect.id, aspect.text
    if command.note:
        made = ids.is_note(command.note) and ids.is_action(ids.maker(command.note))
        if not made or ids.place(ids.maker(command.note)) >= ids.place(context.action):
            raise Refused("There is no such note. Give the id of its `narrate` action.", "note")
        return command.note, ""
    fighter = context.fighter(command.fighter or command.sheet)
    return fighter.id if command.fighter else ids.sheet(fighter.id), ""


def hide(context: Context, command: Hide) -> None:
    subject, _ = _subject(context, command)
    if subject in context.state.hidden:
        raise Refused("That is already hidden.")
    context.emit(SecretHidden(subject))


def reveal(context: Context, command: Reveal) -> None:
    subject, text = _subject(context, command)
    aspect = context.aspect(command.aspect) if command.aspect else None
    apart = aspect is not None and context.state.hidden_by_sheet(aspect) and context.rules.one_aspect_can_be_revealed
    if subject not in context.state.hidden and not apart:
        raise Refused("That is not hidden.")
    context.emit(SecretRevealed(subject, text, apart))
    if command.fighter:
        renumber_revealed(context, context.fighter(command.fighter))
