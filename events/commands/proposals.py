"""A change to a sheet that waits for the GM: one that is proposed, or one that a player has made already."""

from msgspec import field

from events.commands import headings
from events.commands.base import Actor, Sender, StoryCommand
from events.commands.roster import SheetChanges
from events.field_markers import Audience, Ref, SheetOf, Unstored
from events.ids import FighterId
from events.limits import Name


class Propose(StoryCommand, frozen=True, tag="propose"):
    audience = Audience.WHOLE_SHEET
    heading = headings.ROSTER
    sender = Sender.ACTING

    fighter: SheetOf[Actor]
    set: SheetChanges
    reworded: dict[Name, Name] = field(default_factory=dict)


class AcceptProposal(StoryCommand, frozen=True, tag="accept_proposal"):
    audience = Audience.IN_SIGHT
    heading = headings.ROSTER
    edits_sheet = True

    fighter: Ref[FighterId]
    seen: Unstored[Name | None] = None  # the version of the change that the sender read


class DropProposal(StoryCommand, frozen=True, tag="drop_proposal"):
    audience = Audience.IN_SIGHT
    heading = headings.ROSTER
    sender = Sender.ACTING

    fighter: Actor
    seen: Unstored[Name | None] = None


class KeepEdit(StoryCommand, frozen=True, tag="keep_edit"):
    audience = Audience.IN_SIGHT
    heading = headings.ROSTER

    fighter: Ref[FighterId]
    seen: Unstored[Name | None] = None


class TakeBackEdit(StoryCommand, frozen=True, tag="take_back_edit"):
    audience = Audience.IN_SIGHT
    heading = headings.ROSTER
    edits_sheet = True

    fighter: Ref[FighterId]
    seen: Unstored[Name | None] = None


AnyAnswer = AcceptProposal | DropProposal | KeepEdit | TakeBackEdit
AnyCommand = Propose | AnyAnswer
