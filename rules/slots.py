"""Consequence slots, and conditions: slots whose consequence is named in advance."""

from typing import Literal

from msgspec import Struct

Span = Literal["scene", "session", "scenario"]
Severity = Literal["mild", "moderate", "severe"]

MAX_SLOTS = 12  # every combination of them is a way to absorb a hit


class Slot(Struct, frozen=True):
    absorbs: int
    label: str
    harm: str | None = None  # None takes both
    clears_after: Span | None = None  # once treated; None cannot be treated
    default_name: str = ""  # of a consequence that is given no other


# In the order that a defender would rather spend them.
SLOTS = {
    "armor": Slot(2, "armor", "physical", "scene", "Damaged Armor"),
    "shield": Slot(2, "shield", "physical", None, "Shields Down"),
    "physical_mild": Slot(2, "physical mild", "physical", "scene"),
    "mental_mild": Slot(2, "mental mild", "mental", "scene"),
    "mild": Slot(2, "mild", None, "scene"),
    "moderate": Slot(4, "moderate", None, "session"),
    "severe": Slot(6, "severe", None, "scenario"),
    "extreme": Slot(8, "extreme"),
}
GEAR_SLOTS = ("armor", "shield")
TREATMENT: dict[Span, int] = {"scene": 2, "session": 4, "scenario": 6}  # its difficulty

# Fate Condensed's, in place of each slot. The second of a pair is the likelier for mental harm.
CONDITIONS: dict[Severity, tuple[str, str]] = {
    "mild": ("Hurt", "Scared"),
    "moderate": ("Injured", "Shaken"),
    "severe": ("Wounded", "Demoralized"),
}
MENTAL_CONDITIONS = frozenset(pair[1] for pair in CONDITIONS.values())


def condition(name: str, absorbs: int, harm: str | None, heals: Severity | None) -> Slot:
    """Return a condition's slot. Without `heals`, it heals like the smallest ordinary slot that absorbs as much."""
    like = heals or next((each for each in CONDITIONS if SLOTS[each].absorbs >= absorbs), "severe")
    return Slot(absorbs, name, harm, SLOTS[like].clears_after, name)


def slot_label(slot: str) -> str:
    return SLOTS[slot].label if slot in SLOTS else slot


def slot_title(slot: str) -> str:
    """Return a slot's label, capitalised. A condition's name stays as it was typed."""
    return SLOTS[slot].label.capitalize() if slot in SLOTS else slot
