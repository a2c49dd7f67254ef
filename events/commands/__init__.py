"""Commands, as they are sent and as they are stored. In a stored command, ids stand in place of names."""

from events.commands.base import Command, StoryCommand
from events.commands.ledger import AnyLedgerCommand
from events.commands.story import AnyStoryCommand

AnyCommand = AnyStoryCommand | AnyLedgerCommand

__all__ = ["AnyCommand", "AnyStoryCommand", "Command", "StoryCommand"]
