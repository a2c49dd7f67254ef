"""A change to a sheet that waits for the GM."""

from events.commands.roster import Join
from events.field_markers import Audience, SheetOf
from events.ids import FighterId
from events.story.base import FighterEvent


class ChangeProposed(FighterEvent, frozen=True, tag="proposal.made"):
    """A change was proposed, replacing any earlier one. Both sheets hold only the fields that would change."""

    audience = Audience.WHOLE_SHEET

    fighter: SheetOf[FighterId]
    before: Join
    after: Join


class ProposalAnswered(FighterEvent, frozen=True, tag="proposal.answered"):
    audience = Audience.IN_SIGHT

    fighter: SheetOf[FighterId]
    accepted: bool


AnyEvent = ChangeProposed | ProposalAnswered
