"""The tracks and slots that a sheet gives under a set of rules."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from events.commands.roster import Join
from events.values import Condition, FighterRole, Lengths, Sheet
from rules import skills
from rules.editions import LATEST, Edition
from rules.gear import ArmorClass
from rules.options import Options
from rules.presets import Preset
from rules.skills import folded
from rules.slots import CONDITIONS, GEAR_SLOTS, SLOTS
from rules.stress import ACCELERATED_BOXES, EXTRA_MILD, FOE_BOXES, Quality, length

_USUAL = ("mild", "moderate", "severe")
BOOK_CONDITIONS = {
    name: Condition(name, SLOTS[slot].absorbs // 2, heals=slot) for slot, pair in CONDITIONS.items() for name in pair
}
_EXTRA_CONDITIONS = {
    track: replace(BOOK_CONDITIONS[name], name=f"{name} 2")
    for track, name in zip(("physical", "mental"), CONDITIONS["mild"], strict=True)
}


class Layout(Struct, frozen=True):
    tracks: dict[str, int]
    slots: tuple[str, ...] = ()
    conditions: tuple[Condition, ...] = ()
    gear_absorbs: tuple[tuple[str, int], ...] = ()  # for a gear slot that absorbs other than the usual


def known_slot(typed: str) -> str | Condition | None:
    """Return the ordinary slot or the book's condition that has this name, in any letter case."""
    known: dict[str, str | Condition] = {slot: slot for slot in SLOTS if slot not in GEAR_SLOTS}
    known |= {folded(name): each for name, each in BOOK_CONDITIONS.items()}
    return known.get(folded(typed).replace(" ", "_"))


def layout_of(
    sheet: Sheet | Join,
    quality: Quality | None,
    role: FighterRole | None,
    preset: Preset,
    options: Options,
    rules: Edition = LATEST,
) -> Layout:
    if role == "hazard":
        return Layout(sheet.tracks)
    own = sheet.boxes or Lengths()
    slots: list[str | Condition] = []
    if quality:
        tracks = {"physical": FOE_BOXES[quality]}
    else:
        ratings = {track: skills.rating(sheet.skills, skill) for track, skill in options.track_skills.items()}
        counting = [] if preset == "accelerated" else ["physical"] if role == "object" else list(ratings)
        tracks = {"physical": ACCELERATED_BOXES} | {each: length(ratings[each], options) for each in counting}
        if own.mental or (own.mental == 0 and "mental" in tracks):
            tracks["mental"] = own.mental
        as_conditions = options.consequences == "conditions" and role != "object"
        earned = [
            _EXTRA_CONDITIONS[each] if as_conditions and rules.extra_slots_are_conditions else f"{each}_mild"
            for each in counting
            if ratings[each] >= EXTRA_MILD
        ]
        usual = [*_USUAL, *earned] if role == "object" else [*_USUAL, "extreme", *earned]
        slots = _slots(usual if sheet.slots is None else sheet.slots, as_conditions)
    if own.physical is not None:
        tracks["physical"] = own.physical
    tracks["physical"] += armor_class(sheet, options).boxes
    if sheet.shield and options.stress != "points":
        tracks["shield"] = options.shield(sheet.shield).boxes if own.shield is None else own.shield
    gear = {} if quality else gear_slots(sheet, options)
    if "shield" not in tracks:
        gear.pop("shield", None)
    return Layout(
        tracks | sheet.tracks,
        (*(each if isinstance(each, str) else each.name for each in slots), *gear),
        tuple(each for each in slots if isinstance(each, Condition)),
        tuple((slot, absorbs) for slot, absorbs in gear.items() if absorbs != SLOTS[slot].absorbs),
    )


def armor_class(sheet: Sheet | Join, options: Options) -> ArmorClass:
    return options.armor(sheet.armor.weight if sheet.armor else None)


def gear_slots(sheet: Sheet | Join, options: Options) -> dict[str, int]:
    """Return the consequence slots that a sheet's armor and shield add, with what each absorbs."""
    slots = {
        "armor": armor_class(sheet, options).slot,
        "shield": options.shield(sheet.shield).slot if sheet.shield else 0,
    }
    return {name: absorbs for name, absorbs in slots.items() if absorbs}


def _slots(listed: Iterable[str | Condition], as_conditions: bool) -> list[str | Condition]:
    """Resolve a sheet's list of slots. Its own condition replaces the book's of the same name."""
    found: dict[str, str | Condition] = {}
    for each in listed:
        slot = known_slot(each) if isinstance(each, str) else each
        if isinstance(slot, Condition):
            found[folded(slot.name)] = slot
        elif as_conditions and slot in CONDITIONS:
            found = found | {folded(name): BOOK_CONDITIONS[name] for name in CONDITIONS[slot]} | found
        elif slot:
            found[slot] = slot
    return list(found.values())
