"""A change to a sheet that waits for the GM."""

from events.commands import headings
from events.commands.base import Actor, Sender, StoryCommand
from events.commands.roster import SheetChanges
from events.field_markers import Audience, Ref, SheetOf
from events.ids import FighterId


class Propose(StoryCommand, frozen=True, tag="propose"):
    audience = Audience.WHOLE_SHEET
    heading = headings.ROSTER
    sender = Sender.ACTING

    fighter: SheetOf[Actor]
    set: SheetChanges


class AcceptProposal(StoryCommand, frozen=True, tag="accept_proposal"):
    audience = Audience.IN_SIGHT
    heading = headings.ROSTER
    edits_sheet = True

    fighter: Ref[FighterId]


class DropProposal(StoryCommand, frozen=True, tag="drop_proposal"):
    audience = Audience.IN_SIGHT
    heading = headings.ROSTER
    sender = Sender.ACTING

    fighter: Actor


AnyCommand = Propose | AcceptProposal | DropProposal
