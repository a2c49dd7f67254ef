"""Sentences for fighters who come, change and go."""

from typing import assert_never

from events.story.roster import (
    AnyEvent,
    FighterEntered,
    FighterJoined,
    FighterLeft,
    FighterRenamed,
    FighterRetired,
    SheetWritten,
    SideChanged,
    StatusChanged,
    TracksSized,
)
from projections.timeline.sentences.teller import Teller

_STATUS = {"active": "is back in the fight", "conceded": "concedes", "taken_out": "is taken out"}


def tell(teller: Teller, event: AnyEvent) -> str | None:
    match event:
        case FighterJoined() if not teller.has(FighterEntered):
            return f"{teller.name(event.fighter)} joins the roster."
        case FighterRetired():
            return f"{teller.name(event.fighter)} leaves the roster."
        case FighterEntered():
            return f"{teller.name(event.fighter)} joins the fight."
        case FighterLeft():
            return f"{teller.name(event.fighter)} leaves the fight."
        case FighterRenamed(numbered=False):
            return f"{event.name} has a new name."
        case StatusChanged():
            return f"{teller.name(event.fighter)} {_STATUS[event.status]}."
        case SheetWritten() | TracksSized() | SideChanged() if teller.do == "edit":
            return f"{teller.name(event.fighter)}’s sheet is changed."
        case FighterJoined() | FighterRenamed() | SideChanged() | SheetWritten() | TracksSized():
            return None
        case _:
            assert_never(event)
