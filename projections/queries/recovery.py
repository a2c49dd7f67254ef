"""What it takes to clear a consequence. Each recovers by the preset under which it was taken."""

from typing import Literal, assert_never

from events.ids import FighterId
from events.values import MilestoneSize, Side
from projections.queries.rolls import best_of
from projections.state import Aspect, Fighter, State
from rules.editions import LATEST, Edition
from rules.options import Preset
from rules.skills import rating
from rules.slots import TREATMENT, Span

SELF_TREATMENT = 2
_HEALING = ("Lore", "Medicine", "Academics", "Empathy")
_MENDING = ("Crafts",)
SPANS: dict[Span, str] = {"scene": "scene", "session": "game session", "scenario": "scenario"}

Remedy = Literal["treatment", "rest", "time", "repair", "milestone"]


def _under(consequence: Aspect, preset: Preset, rules: Edition) -> bool:
    return rules.recovery_follows_the_preset and consequence.taken_under == preset


def remedy(state: State, consequence: Aspect, rules: Edition = LATEST) -> Remedy:
    """What it is waiting for. `rest` follows treatment, and `time` needs none."""
    if state.slot_of(consequence).clears_after is None:
        return "repair" if consequence.slot == "shield" else "milestone"
    if _under(consequence, "accelerated", rules):
        return "time"
    return "rest" if consequence.treated else "treatment"


def clears_with(state: State, consequence: Aspect, span: Span, rules: Edition) -> bool:
    """Whether it goes as the present scene, game session or scenario ends."""
    needed, heals, now = remedy(state, consequence, rules), state.slot_of(consequence).clears_after, state.clock
    if needed == "time":
        return heals == span and (span != "session" or consequence.taken_at.session < now.session)
    if needed != "rest":
        return False
    if span == "scenario" and _under(consequence, "condensed", rules):
        return heals != "scene"
    return heals == span and getattr(consequence.treated, span) < getattr(now, span)


def mends_untreated(state: State, consequence: Aspect, rules: Edition) -> bool:
    """Whether the end of a scenario stands in for its treatment."""
    lasting = state.slot_of(consequence).clears_after != "scene"
    return lasting and _under(consequence, "condensed", rules) and remedy(state, consequence, rules) == "treatment"


def frees_extreme(consequence: Aspect, size: MilestoneSize, rules: Edition) -> bool:
    return size == "major" or (size == "significant" and _under(consequence, "condensed", rules))


def treatable(state: State, healer: Fighter) -> list[Aspect]:
    """The untreated consequences that treatment can clear. Those of the healer's own side come first."""
    sides: dict[FighterId | None, Side] = {each.id: each.side for each in state.fighters.values()}
    wounds = (each for each in state.aspects.values() if each.slot and each.fighter in sides)
    found = [each for each in wounds if remedy(state, each) == "treatment"]
    return sorted(found, key=lambda each: sides[each.fighter] != healer.side)


def treatment_difficulty(state: State, consequence: Aspect, on_oneself: bool) -> int:
    return TREATMENT[state.slot_of(consequence).clears_after or "scenario"] + SELF_TREATMENT * on_oneself


def healing_skill(state: State, healer: Fighter, consequence: Aspect | None) -> str:
    """Only a suggestion: the table decides what can treat a wound."""
    healing = ("Academics", *_HEALING) if state.preset == "condensed" else _HEALING
    return best_of(state, healer, _MENDING if consequence and consequence.slot == "armor" else healing)


def healers(state: State, consequence: Aspect) -> list[Fighter]:
    """The patient's own side, with the likeliest to succeed first."""
    side = state.fighters[consequence.fighter].side if consequence.fighter else None

    def odds_against(healer: Fighter) -> int:
        skill = rating(healer.sheet.skills, healing_skill(state, healer, consequence))
        return treatment_difficulty(state, consequence, healer.id == consequence.fighter) - skill

    able = (each for each in state.fighters.values() if each.side == side and each.combatant and not each.nameless)
    return sorted(able, key=odds_against)


def _wait(state: State, consequence: Aspect) -> str:
    heals = state.slot_of(consequence).clears_after or "scenario"
    if heals == "scene" or not _under(consequence, "condensed", LATEST):
        return f"a whole {SPANS[heals]}"
    return f"{'a whole game session, or ' * (heals == 'session')}the next major milestone"


def cure(state: State, consequence: Aspect) -> str:
    """Its remedy, in a sentence."""
    match needed := remedy(state, consequence):
        case "repair":
            return (
                "Clears with a repair roll."
                if state.fight
                else "Clears with a repair, which takes no roll between fights."
            )
        case "milestone":
            return "Stays until a major milestone."
        case "time":
            heals = state.slot_of(consequence).clears_after or "scenario"
            later = heals == "session" and not clears_with(state, consequence, heals, LATEST)
            return f"Needs no treatment: it clears as the {'next ' * later}{SPANS[heals]} ends."
        case "rest":
            return f"Treated: it clears after {_wait(state, consequence)}."
        case "treatment":
            by_another, alone = (treatment_difficulty(state, consequence, own) for own in (False, True))
            roll = f"Needs treatment against +{by_another} (+{alone} on oneself)"
            if mends_untreated(state, consequence, LATEST):
                return f"{roll}, or by a major milestone. It then clears after {_wait(state, consequence)}."
            return f"{roll}, then {_wait(state, consequence)}."
        case _:
            assert_never(needed)
