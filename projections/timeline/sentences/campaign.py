"""Sentences for the campaign around the fight."""

from events.story import campaign as g
from events.story import fighter as f
from projections.timeline.sentences.teller import Teller
from projections.words import counted, quoted
from rules.options import PRESET_NAMES


def tell(teller: Teller, event: g.CampaignEvent) -> str | None:
    match event:
        case g.EncounterOpened():
            conflict = ", a mental conflict," * (event.conflict == "mental")
            return f"{quoted(event.name)}{conflict} begins. Rules: {PRESET_NAMES[event.preset][0]}."
        case g.FighterJoined() if not teller.has(f.FighterEntered):
            return f"{teller.name(event.fighter)} joins the roster."
        case g.FighterRetired():
            return f"{teller.name(event.fighter)} leaves the roster."
        case g.PoolChanged() if event.delta and event.why != "start":
            verb = "gains" if event.delta > 0 else "loses"
            return f"The GM’s pool {verb} {counted(abs(event.delta), 'fate point')}."
        case g.PoolOwed():
            earned = sum(each.delta for each in teller.events if isinstance(each, g.PoolOwed))
            return f"Conceding earns the GM {counted(earned, 'fate point')} for the next encounter."
        case g.ScenePassed():
            return "A quiet scene passes."
        case g.SessionBegan():
            return "A new game session begins."
        case g.MilestoneReached():
            return f"The party reaches a {event.size} milestone."
        case g.FoeSaved():
            return f"{event.foe.name} is saved for another day."
        case g.FoeForgotten():
            return f"{event.name} is no longer saved."
        case g.Narrated():
            return event.text
        case g.RulingMade():
            return f"The GM rules ({event.reason}):" if event.reason else "The GM rules:"
        case g.SecretHidden() if teller.do in ("hide", "edit"):
            return f"The GM hides {_secret(teller, event.subject, '')}."
        case g.SecretRevealed():
            return f"The GM reveals {_secret(teller, event.subject, event.text)}."
    return None


def _secret(teller: Teller, subject: str, text: str) -> str:
    if subject.startswith("f:"):
        fighter = subject.removesuffix(":sheet")
        return teller.name(fighter) + "’s sheet" * (fighter != subject)
    return "a note" if subject.startswith("n:") else quoted(text) if text else "an aspect"
