"""Contests: races and chases, which go to the side that first has enough victories."""

from typing import Annotated

from events.commands.base import StoryCommand
from events.commands.headings import Heading
from events.field_markers import Audience, Hiding, Ref
from events.ids import ContestId
from events.limits import Name, within

CONTESTS = Heading("contests", "Contests")


class StartContest(StoryCommand, frozen=True, tag="start_contest"):
    audience = Audience.IN_SIGHT
    heading = CONTESTS
    insertable = "A contest"

    name: Name
    victories: Annotated[int, within(1, 20)] = 3
    hidden: Hiding = False


class RemoveContest(StoryCommand, frozen=True, tag="remove_contest"):
    audience = Audience.IN_SIGHT
    heading = CONTESTS

    contest: Ref[ContestId]


AnyCommand = StartContest | RemoveContest
