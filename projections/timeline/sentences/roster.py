"""Sentences for fighters joining, changing and leaving."""

from typing import assert_never

from events.story.roster import (
    AnyEvent,
    Boarded,
    CrewSet,
    Dismounted,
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
from projections.timeline.sentences.sentence_context import SentenceContext
from projections.timeline.sheet_differences import differences
from projections.words import counted, listed

_STATUS = {"active": "is back in the fight", "conceded": "concedes", "taken_out": "is taken out"}
_ROLES = {
    "pc": "a player character",
    "npc": "played by the GM",
    "hazard": "a hazard",
    "object": "an object",
    None: "like any other on that side",
}


def tell(context: SentenceContext, event: AnyEvent) -> str | None:
    match event:
        case FighterJoined() if not context.has(FighterEntered):
            return f"{context.name(event.fighter)} joins the roster."
        case FighterRetired():
            return f"{context.name(event.fighter)} leaves the roster."
        case FighterEntered():
            return f"{context.name(event.fighter)} joins the {'scene' if event.scene else 'fight'}."
        case FighterLeft():
            return f"{context.name(event.fighter)} leaves the {'scene' if event.scene else 'fight'}."
        case FighterRenamed(numbered=False) if context.knew_name(event.fighter):
            return f"{event.name} has a new name."
        case StatusChanged():
            return f"{context.name(event.fighter)} {_STATUS[event.status]}."
        case SheetWritten() if context.edits_sheet:
            before, whose = context.sheet_before(event.fighter), f"{context.name(event.fighter)}’s sheet"
            if before is None:
                return f"{whose} is written afresh: {differences(Sheet(), event.sheet) or 'nothing'}."
            return f"{whose}: {differences(before, event.sheet) or 'the same things, in a new order'}."
        case GmNotesWritten() if context.edits_sheet:
            return f"The GM’s notes on {context.name(event.fighter)} are {'saved' if event.text else 'cleared'}."
        case TracksSized() if context.edits_sheet and not context.has(SheetWritten):
            tracks = [f"{counted(size, f'{name} box', f'{name} boxes')}" for name, size in sorted(event.tracks.items())]
            slots = counted(len(event.slots), "slot") if event.slots else "no slots"
            return f"{context.name(event.fighter)} has {listed([*tracks, slots])} now."
        case SideChanged():
            return f"{context.name(event.fighter)} joins the {event.side}."
        case RoleSet():
            return f"{context.name(event.fighter)} is now {_ROLES[event.role]}."
        case Boarded():
            return f"{context.name(event.fighter)} boards {context.name(event.vehicle)}."
        case Dismounted():
            return f"{context.name(event.fighter)} gets off {context.name(event.vehicle)}."
        case CrewSet():
            return f"{context.name(event.fighter)}’s crew: {listed(map(context.name, event.crew)) or 'nobody'}."
        case FighterJoined() | FighterRenamed() | SheetWritten() | GmNotesWritten() | TracksSized():
            return None
        case _:
            assert_never(event)
