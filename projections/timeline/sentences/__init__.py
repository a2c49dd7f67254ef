"""An action in the table's words. Each module tells the events of its namesake in `events.story`."""

from collections.abc import Sequence

from events.base import StoryEvent
from events.story import aspect as a
from events.story import campaign as g
from events.story import encounter as n
from events.story import fighter as f
from events.story import rolls as c
from projections.timeline.sentences import aspect, campaign, encounter, fighter, rolls
from projections.timeline.sentences.teller import ASIDES, Names, Teller

# For these commands, only the events named are worth a sentence; the rest is what anyone would expect.
_SETTING_UP = (g.FighterJoined, f.FighterEntered, f.FighterRenamed)
_TOLD: dict[str, tuple[type[StoryEvent], ...]] = {
    "join": _SETTING_UP,
    "add_foe": _SETTING_UP,
    "enter": _SETTING_UP,
    "open": (g.EncounterOpened,),
    "close": (n.EncounterClosed, f.PointsChanged, g.PoolOwed, a.ConsequenceCleared),
    "invoke": (c.AspectInvoked,),
    "compel": (a.Compelled,),
    "recover_armor": (f.ArmorRecovered, a.ConsequenceCleared),
    "remove_zone": (n.ZoneRemoved,),
}


def tell(do: str, events: Sequence[StoryEvent], name: Names) -> str:
    told = [event for event in events if isinstance(event, _TOLD.get(do, StoryEvent))]
    teller = Teller(do, events, name)
    parts = dict.fromkeys(_capital(teller.agreeing(text)) for event in told if (text := _sentence(teller, event)))
    said = " ".join(sorted(parts, key=lambda part: part in ASIDES.values()))
    return f"{said} nothing changes." if said.endswith(":") and isinstance(told[-1], g.RulingMade) else said


def _sentence(teller: Teller, event: StoryEvent) -> str | None:
    match event:
        case c.RollEvent():
            return rolls.tell(teller, event)
        case f.FighterEvent():
            return fighter.tell(teller, event)
        case a.AspectEvent():
            return aspect.tell(teller, event)
        case n.EncounterEvent():
            return encounter.tell(teller, event)
        case g.CampaignEvent():
            return campaign.tell(teller, event)
    raise TypeError(f"No sentence for {event!r}")


def _capital(text: str) -> str:
    """Only our own words are capitalised: a name stays as it was typed."""
    ours = text.startswith(("someone", "the GM", "the players", "the opposition"))
    return text[0].upper() + text[1:] if ours else text
