"""Commands that leave the story alone: seeds, dice, disputes, seats, shares, plans, rule sets and recap edits.

Each is a request by itself.
"""

from typing import Annotated

from events.commands.base import Command, Sender
from events.commands.plans import ForgetPrepared, Prepare
from events.commands.rule_sets import ForgetRules, SaveRules
from events.field_markers import AboutLine, Audience, Ref
from events.ids import ActionId, FighterId, SeatId, ShareId
from events.limits import Label, Name, Prose, TypedDice, within
from events.values import Telling


class AddDice(Command, frozen=True, tag="add_dice"):
    """Dice that a correction found missing. They stay with the action even if the correction is abandoned."""

    audience = Audience.IN_SIGHT
    draws = True

    action: AboutLine[ActionId]
    count: Annotated[int, within(1, 40)]
    dice: TypedDice | None = None
    # For an action yet to be inserted: its `do` and its roller, so that no other insertion gets these dice.
    roll: Name | None = None
    by: Ref[FighterId] | None = None


class CommitSeed(Command, frozen=True, tag="commit_seed"):
    """Begins a campaign's dice, and begins them again after an import. Never sent by a client."""

    audience = Audience.IN_SIGHT


class RevealSeed(Command, frozen=True, tag="reveal_seed"):
    audience = Audience.IN_SIGHT
    draws = True


class Dispute(Command, frozen=True, tag="dispute"):
    audience = Audience.IN_SIGHT
    sender = Sender.ANY

    action: AboutLine[ActionId]
    text: Prose
    offer: Name | None = None  # the key of a late invoke or stunt that the player asks for


class Uphold(Command, frozen=True, tag="uphold"):
    audience = Audience.IN_SIGHT

    dispute: AboutLine[ActionId]
    text: Prose = ""


class Grant(Command, frozen=True, tag="grant"):
    """The dispute was right, and the matter was mended some other way than by correcting its roll."""

    audience = Audience.IN_SIGHT

    dispute: AboutLine[ActionId]
    text: Prose = ""


class HideUndone(Command, frozen=True, tag="hide_undone"):
    """What was undone or struck stays on every screen, struck through. This takes it off the players'."""

    audience = Audience.GM

    action: ActionId


class Star(Command, frozen=True, tag="star"):
    """A starred line is always told in a recap."""

    audience = Audience.IN_SIGHT
    sender = Sender.ANY

    action: AboutLine[ActionId]
    starred: bool = True


class EditRecap(Command, frozen=True, tag="edit_recap"):
    audience = Audience.GM

    sentence: Name
    text: Prose | None = None  # left out, it stays as it is. Empty, it goes back to fatelog's own words
    tell: Telling = "always"


class AddToRecap(Command, frozen=True, tag="add_to_recap"):
    audience = Audience.GM

    after: Name  # a sentence
    text: Prose


class AssignSeat(Command, frozen=True, tag="assign_seat"):
    audience = Audience.IN_SIGHT

    seat: SeatId | None = None  # left out, a new seat
    fighters: tuple[Ref[FighterId], ...] = ()
    gm: bool = False
    name: Label = ""


class RevokeSeat(Command, frozen=True, tag="revoke_seat"):
    audience = Audience.IN_SIGHT

    seat: SeatId


class OpenShare(Command, frozen=True, tag="share"):
    audience = Audience.GM

    encounter: ActionId | None = None  # left out, the latest


class EndShare(Command, frozen=True, tag="end_share"):
    audience = Audience.GM

    share: ShareId


_Dice = AddDice | CommitSeed | RevealSeed
_Lines = Dispute | Uphold | Grant | HideUndone
_Saved = Prepare | ForgetPrepared | SaveRules | ForgetRules
RecapCommand = Star | EditRecap | AddToRecap
AnyLedgerCommand = _Dice | _Lines | RecapCommand | AssignSeat | RevokeSeat | OpenShare | EndShare | _Saved
