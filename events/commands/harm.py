"""Absorbing a hit."""

from typing import Literal

from msgspec import field

from events.commands import headings
from events.commands.base import Sender, StoryCommand
from events.ids import RollId
from events.limits import Name, Total
from events.marks import Audience, Ref, Unstored


class Absorb(StoryCommand, frozen=True, tag="absorb"):
    audience = Audience.IN_SIGHT
    heading = headings.RESULTS
    sender = Sender.TARGET

    attack: Ref[RollId] | None = None
    consequences: dict[Name, Name] = field(default_factory=dict)
    track: Literal["physical", "shield"] | None = None
    taken_out: bool = False
    seen: Unstored[Total | None] = None
    auto: Unstored[bool] = False


AnyCommand = Absorb
