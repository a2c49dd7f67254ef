"""A change to a sheet that waits for the GM: one that is proposed, or one that a player has made already."""

from msgspec import field

from events.commands.roster import Join
from events.field_markers import Audience, SheetOf
from events.ids import AspectId, FighterId
from events.story.base import FighterEvent


class ChangeProposed(FighterEvent, frozen=True, tag="proposal.made"):
    """A change was proposed, replacing any earlier one. Both sheets hold only the fields that would change."""

    audience = Audience.WHOLE_SHEET

    fighter: SheetOf[FighterId]
    before: Join
    after: Join
    reworded: dict[str, str] = field(default_factory=dict)  # as in an `edit`


class ProposalAnswered(FighterEvent, frozen=True, tag="proposal.answered"):
    audience = Audience.IN_SIGHT

    fighter: SheetOf[FighterId]
    accepted: bool


class EditReported(FighterEvent, frozen=True, tag="edit.reported"):
    """The edit whose events follow is for the GM to review.

    It holds no earlier wording or number, which may have been replaced before anyone saw the sheet.
    """

    audience = Audience.WHOLE_SHEET

    fighter: SheetOf[FighterId]
    after: Join  # the parts of the sheet that a player may change
    reworded: dict[AspectId, str]  # each old aspect's new wording


class EditsReviewed(FighterEvent, frozen=True, tag="edit.reviewed"):
    audience = Audience.IN_SIGHT

    fighter: SheetOf[FighterId]
    kept: bool


AnyEvent = ChangeProposed | ProposalAnswered | EditReported | EditsReviewed
