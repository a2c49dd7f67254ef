"""Sentences for the encounter's time, order and map."""

from events.story import encounter as n
from projections.state import UNSEEN
from projections.timeline.sentences.teller import Teller
from projections.words import listed


def tell(teller: Teller, event: n.EncounterEvent) -> str | None:
    match event:
        case n.ExchangeBegan():
            return "A new exchange begins."
        case n.TurnBegan(fighter=str(fighter)):
            return "The GM has the turn." if fighter == UNSEEN else f"It is {teller.name(fighter)}’s turn."
        case n.OrderSet() if teller.do == "reorder":
            return f"The order is now {listed(map(teller.name, event.order))}."
        case n.ZoneMapped():
            beside = f", next to {listed(map(teller.name, event.neighbours))}" if event.neighbours else ""
            return f"{event.name} is on the map{beside}."
        case n.ZoneRemoved():
            return f"{event.name} is off the map."
        case n.EncounterClosed():
            return "The encounter closes, and all stress clears."
    return None
