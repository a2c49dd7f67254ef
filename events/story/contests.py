"""Contests. On the wire, `contest` is an open roll's id, so a contest's is `race`."""

from msgspec import field

from events.base import StoryEvent
from events.field_markers import Audience
from events.ids import ContestId
from events.values import Side


class ContestEvent(StoryEvent, frozen=True):
    contest: ContestId = field(name="race")
    name: str


class ContestStarted(ContestEvent, frozen=True, tag="contest.started"):
    audience = Audience.IN_SIGHT
    recapped = True

    goal: int


class LegScored(ContestEvent, frozen=True, tag="contest.scored"):
    audience = Audience.IN_SIGHT

    side: Side | None  # None for a tie, which calls for a twist
    victories: int
    score: dict[Side, int]
    won: bool


class ContestRemoved(ContestEvent, frozen=True, tag="contest.removed"):
    audience = Audience.IN_SIGHT


AnyEvent = ContestStarted | LegScored | ContestRemoved
