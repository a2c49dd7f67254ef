"""Sentences for what happens to one fighter."""

from events.story import fighter as f
from projections.timeline.sentences.teller import ASIDES, Teller
from projections.words import boxes, counted

_STATUS = {"active": "is back in the fight", "conceded": "concedes", "taken_out": "is taken out"}
_WHY = {
    "concession": " for conceding",
    "hostile_invoke": " for invokes against them",
    "returned": " back",
    "refresh": " at refresh",
}


def tell(teller: Teller, event: f.FighterEvent) -> str | None:
    who = teller.name(event.fighter)
    match event:
        case f.StressMarked() | f.ShieldMarked():
            track = event.track if isinstance(event, f.StressMarked) else "shield"
            rolled_up = len(event.boxes) == 1 and 0 < event.absorbed < event.boxes[0]
            return f"{who} marks {track} {boxes(event.boxes)}{f' ({event.absorbed} rolls up)' * rolled_up}."
        case f.StressCleared() if not teller.has(f.MobChanged):
            return f"{who} clears {event.track} {boxes(event.boxes)}."
        case f.ShieldRecharged():
            return f"{who} recharges shield {boxes(event.boxes)}." if event.boxes else f"{who}’s shield clears nothing."
        case f.RepairTried(tagged=True):
            return ASIDES["tagged"]
        case f.ArmorRecovered():
            return f"{who}’s heavy armor recovers."
        case f.PointsChanged() if event.delta:
            verb = "gains" if event.delta > 0 else "loses" if event.why == "ruling" else "spends"
            return f"{who} {verb} {counted(abs(event.delta), 'fate point')}{_WHY.get(event.why, '')}."
        case f.BoostsChanged() if event.delta:
            amount = "a boost" if abs(event.delta) == 1 else f"{abs(event.delta)} boosts"
            return f"{who} {'gains' if event.delta > 0 else 'gives up'} {amount}."
        case f.MobChanged() if event.delta and not (teller.has(f.StatusChanged) and event.delta < 0):
            return f"{who} {'gains' if event.delta > 0 else 'loses'} {counted(abs(event.delta), 'member')}."
        case f.StatusChanged():
            return f"{who} {_STATUS[event.status]}."
        case f.FighterEntered():
            return f"{who} joins the fight."
        case f.FighterLeft():
            return f"{who} leaves the fight."
        case f.FighterMoved():
            return f"{who} moves to {teller.name(event.zone)}." if event.zone else f"{who} is off the map."
        case f.FighterActed(note=str(note)):
            return ASIDES[note]
        case f.GuardRaised():
            return f"{who} takes full defense."
        case f.FighterRenamed(numbered=False):
            return f"{event.name} has a new name."
        case f.SheetWritten() | f.TracksSized() | f.SideChanged() if teller.do == "edit":
            return f"{who}’s sheet is changed."
    return None
