"""Sentences for fighters joining, changing and leaving."""

from typing import assert_never

from events.story.roster import (
    AnyEvent,
    CrewSet,
    FighterEntered,
    FighterJoined,
    FighterLeft,
    FighterRenamed,
    FighterRetired,
    GmNotesWritten,
    RoleSet,
    SheetWritten,
    SideChanged,
    StatusChanged,
    TracksSized,
)
from events.values import Sheet
from projections.timeline.differences import differences
from projections.timeline.sentences.teller import Teller
from projections.words import counted, listed

_STATUS = {"active": "is back in the fight", "conceded": "concedes", "taken_out": "is taken out"}
_ROLES = {
    "pc": "a player character",
    "npc": "played by the GM",
    "hazard": "a hazard",
    "object": "an object",
    None: "like any other on that side",
}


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
        case FighterRenamed(numbered=False) if teller.knew_name(event.fighter):
            return f"{event.name} has a new name."
        case StatusChanged():
            return f"{teller.name(event.fighter)} {_STATUS[event.status]}."
        case SheetWritten() if teller.edits:
            before, whose = teller.sheet_before(event.fighter), f"{teller.name(event.fighter)}’s sheet"
            if before is None:
                return f"{whose} is written afresh: {differences(Sheet(), event.sheet) or 'nothing'}."
            return f"{whose}: {differences(before, event.sheet) or 'the same things, in a new order'}."
        case GmNotesWritten() if teller.edits:
            return f"The GM’s notes on {teller.name(event.fighter)} are {'saved' if event.text else 'cleared'}."
        case TracksSized() if teller.edits and not teller.has(SheetWritten):
            tracks = [f"{counted(size, f'{name} box', f'{name} boxes')}" for name, size in sorted(event.tracks.items())]
            slots = counted(len(event.slots), "slot") if event.slots else "no slots"
            return f"{teller.name(event.fighter)} has {listed([*tracks, slots])} now."
        case SideChanged():
            return f"{teller.name(event.fighter)} joins the {event.side}."
        case RoleSet():
            return f"{teller.name(event.fighter)} is now {_ROLES[event.role]}."
        case CrewSet():
            return f"{teller.name(event.fighter)}’s crew: {listed(map(teller.name, event.crew)) or 'nobody'}."
        case FighterJoined() | FighterRenamed() | SheetWritten() | GmNotesWritten() | TracksSized():
            return None
        case _:
            assert_never(event)
