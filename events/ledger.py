"""Ledger events: commands, dice, seats, disputes, plans, stars, and the markers of undo and corrections."""

from typing import Literal

from events.base import LedgerEvent
from events.commands import AnyCommand
from events.commands.plans import Prepare
from events.field_markers import AboutLine, AnyId, Audience
from events.ids import ActionId, FighterId, SeatId, ShareId
from events.values import Telling
from rules.options import RulesVersion
from rules.rule_sets import RuleSet


class ActionTaken(LedgerEvent, frozen=True, tag="action.taken"):
    """The first record of every action, and of every later version of it."""

    version = 2
    audience = Audience.IN_SIGHT

    command: AnyCommand
    rules: RulesVersion  # that decided it


class ActionStruck(LedgerEvent, frozen=True, tag="action.struck"):
    audience = Audience.IN_SIGHT

    action: ActionId


class ActionRewritten(LedgerEvent, frozen=True, tag="action.rewritten"):
    """A new version of this action follows, or the first version of an inserted one."""

    audience = Audience.IN_SIGHT

    action: ActionId
    after: ActionId | None  # the action before it in the story


class ActionRestored(LedgerEvent, frozen=True, tag="action.restored"):
    audience = Audience.IN_SIGHT

    action: ActionId
    record: int  # the `action.taken` of the version that stands again


class RequestUndone(LedgerEvent, frozen=True, tag="request.undone"):
    audience = Audience.IN_SIGHT

    request: str


class RequestRedone(LedgerEvent, frozen=True, tag="request.redone"):
    audience = Audience.IN_SIGHT

    request: str


class UndoneHidden(LedgerEvent, frozen=True, tag="undone.hidden"):
    """These things are hidden for as long as the actions that made them stay undone or struck."""

    audience = Audience.GM

    subjects: tuple[AnyId, ...]


class DiceCommitted(LedgerEvent, frozen=True, tag="dice.committed"):
    audience = Audience.IN_SIGHT

    commitment: str


class DiceRevealed(LedgerEvent, frozen=True, tag="dice.revealed"):
    audience = Audience.IN_SIGHT

    seed: str
    rolls: int  # made under it, so that the last of them cannot be passed off as withheld records


class DiceRolled(LedgerEvent, frozen=True, tag="dice.rolled", omit_defaults=True):
    audience = Audience.IN_SIGHT

    source: Literal["server", "table"]
    number: int | None = None  # counts the server's rolls under each commitment
    faces: str | None = None
    total: int | None = None  # with `count`, when only a total was typed
    count: int | None = None


class DiceAssigned(LedgerEvent, frozen=True, tag="dice.assigned"):
    """Dice logged under another action belong to this one too."""

    audience = Audience.IN_SIGHT

    action: ActionId
    record: int
    extra: bool = False  # added to the action's own dice, not in place of them


class DiceRetried(LedgerEvent, frozen=True, tag="dice.retried"):
    """New dice were taken for what this undone action had already rolled."""

    audience = Audience.IN_SIGHT

    first: ActionId


class SeatAssigned(LedgerEvent, frozen=True, tag="seat.assigned"):
    audience = Audience.IN_SIGHT

    seat: SeatId
    name: str
    gm: bool
    fighters: tuple[FighterId, ...]


class SeatRevoked(LedgerEvent, frozen=True, tag="seat.revoked"):
    audience = Audience.IN_SIGHT

    seat: SeatId


class DisputeRaised(LedgerEvent, frozen=True, tag="dispute.raised"):
    audience = Audience.IN_SIGHT

    action: AboutLine[ActionId]
    note: str


class DisputeSettled(LedgerEvent, frozen=True, tag="dispute.settled"):
    audience = Audience.IN_SIGHT

    dispute: AboutLine[ActionId]
    verdict: Literal["upheld", "corrected"]
    note: str


class DisputeReopened(LedgerEvent, frozen=True, tag="dispute.reopened"):
    """The correction that settled a dispute was undone."""

    audience = Audience.IN_SIGHT

    dispute: AboutLine[ActionId]


class LineStarred(LedgerEvent, frozen=True, tag="line.starred"):
    audience = Audience.IN_SIGHT

    action: AboutLine[ActionId]  # for a roll, the one that opened it
    starred: bool


class SentenceEdited(LedgerEvent, frozen=True, tag="recap.edited"):
    audience = Audience.GM

    sentence: str
    text: str | None  # empty for fatelog's own words, and None to leave them as they are
    tell: Telling
    after: str = ""  # only for a sentence of the GM's own: the one of fatelog's that it follows


class ShareOpened(LedgerEvent, frozen=True, tag="share.opened"):
    """A public link to an encounter was made. Its token is never in the log."""

    audience = Audience.GM

    share: ShareId
    encounter: ActionId


class ShareEnded(LedgerEvent, frozen=True, tag="share.ended"):
    audience = Audience.GM

    share: ShareId


class PlanSaved(LedgerEvent, frozen=True, tag="plan.saved"):
    audience = Audience.GM

    plan: Prepare


class PlanForgotten(LedgerEvent, frozen=True, tag="plan.forgotten"):
    audience = Audience.GM

    name: str


class RulesSaved(LedgerEvent, frozen=True, tag="rules.saved"):
    audience = Audience.IN_SIGHT

    rule_set: RuleSet
    usual: bool


class RulesForgotten(LedgerEvent, frozen=True, tag="rules.forgotten"):
    audience = Audience.IN_SIGHT

    name: str


# None of these names a fighter, so none is ever withheld.
AnyDiceEvent = DiceCommitted | DiceRevealed | DiceRolled | DiceAssigned | DiceRetried
AnyEvent = (
    AnyDiceEvent
    | ActionTaken
    | ActionStruck
    | ActionRewritten
    | ActionRestored
    | RequestUndone
    | RequestRedone
    | UndoneHidden
    | SeatAssigned
    | SeatRevoked
    | DisputeRaised
    | DisputeSettled
    | DisputeReopened
    | LineStarred
    | SentenceEdited
    | ShareOpened
    | ShareEnded
    | PlanSaved
    | PlanForgotten
    | RulesSaved
    | RulesForgotten
)
