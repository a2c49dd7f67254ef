"""Every command that is part of the story."""

from events.commands.contest import AnyContestCommand
from events.commands.roster import AnyRosterCommand
from events.commands.ruling import AnyRulingCommand
from events.commands.scene import AnySceneCommand

AnyStoryCommand = AnyRosterCommand | AnyContestCommand | AnySceneCommand | AnyRulingCommand
