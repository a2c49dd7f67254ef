"""Every command that is part of the story."""

from events.commands.rolls import AnyRollCommand
from events.commands.roster import AnyRosterCommand
from events.commands.ruling import AnyRulingCommand
from events.commands.scene import AnySceneCommand

AnyStoryCommand = AnyRosterCommand | AnyRollCommand | AnySceneCommand | AnyRulingCommand
