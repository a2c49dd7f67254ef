"""Absorbing a hit."""

from typing import Literal

from msgspec import field

from events.commands import headings
from events.commands.base import Automatic, Override, Sender, StoryCommand, Where
from events.field_markers import Audience, Ref, Unstored
from events.ids import AspectId, RollId
from events.limits import Label, Name, Total


class Absorb(StoryCommand, frozen=True, tag="absorb"):
    audience = Audience.IN_SIGHT
    heading = headings.RESULTS
    sender = Sender.TARGET

    attack: Ref[RollId] | None = None
    consequences: dict[Name, Label] = field(default_factory=dict)  # an empty one takes its slot's own name
    track: Literal["physical", "shield"] | None = None
    taken_out: bool = False
    replaces: Ref[AspectId] | None = None  # the aspect that gives way to an extreme consequence
    on: Where = None
    seen: Unstored[Total | None] = None
    auto: Unstored[bool] = False
    automatic: Automatic = False
    override: Override = False


AnyCommand = Absorb
