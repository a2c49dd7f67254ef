"""Commands, as they are sent and as they are stored. In a stored command, ids stand in place of names."""

from collections.abc import Iterator
from typing import get_args

from events.commands.base import Command, StoryCommand, do_of
from events.commands.corrections import AnyCorrection, Redo, ReturnTo, Undo
from events.commands.ledger import AnyLedgerCommand
from events.commands.story import STORY_COMMANDS, AnyStoryCommand

AnyCommand = AnyStoryCommand | Undo | Redo | ReturnTo | AnyCorrection | AnyLedgerCommand
COMMANDS: dict[str, type[Command]] = {do_of(kind): kind for kind in get_args(AnyCommand)}

__all__ = ["COMMANDS", "STORY_COMMANDS", "AnyCommand", "AnyStoryCommand", "Command", "StoryCommand"]


def _defined(family: type[Command]) -> Iterator[type[Command]]:
    for kind in family.__subclasses__():
        yield from _defined(kind) if kind.__subclasses__() else [kind]


for _kind in _defined(Command):
    if _kind not in COMMANDS.values():
        raise TypeError(f"{_kind.__name__} is missing from AnyCommand.")
    for _needed in ("audience", "heading") if issubclass(_kind, StoryCommand) else ("audience",):
        if not hasattr(_kind, _needed):
            raise TypeError(f"{_kind.__name__} must declare its `{_needed}`.")
