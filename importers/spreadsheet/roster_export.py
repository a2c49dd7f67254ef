"""Write the roster as a CSV file that imports back to the same fighters."""

import csv
import io
from collections.abc import Iterable, Iterator

from msgspec.structs import asdict

from events.commands.roster import Join
from events.values import Condition, Stunt
from importers.fields.titles import split_count
from importers.text import markdown, secret_marks, vocabulary
from importers.text.scalars import safe_cell
from rules.slots import SLOTS

# The group of columns, the position within it, the heading, and the value.
_Cell = tuple[int, int, str, str | int | None]


def roster_csv(joins: Iterable[Join]) -> bytes:
    """Return the CSV as UTF-8 with a byte-order mark, without which Excel garbles accents."""
    rows = list(map(_row, joins))
    places = {"Name": (0, 0), "Side": (0, 1)} | {cell[2]: cell[:2] for row in rows for cell in row}
    out = io.StringIO()
    writer = csv.DictWriter(out, sorted(places, key=places.__getitem__))
    writer.writeheader()
    for row in rows:
        writer.writerow({heading: safe_cell(value) if isinstance(value, str) else value for *_, heading, value in row})
    return out.getvalue().encode("utf-8-sig")


def _skill_heading(name: str) -> str:
    """Return a skill's heading. An unusual skill gets a prefix, or one called `Shield` would read as gear."""
    return name if vocabulary.SKILLS.get(name.lower()) == name else f"Skill: {name}"


def _cells(join: Join) -> Iterator[_Cell]:
    yield 0, 0, "Name", join.name
    yield 0, 1, "Side", join.side
    yield 0, 2, "Role", join.role
    for name, rating in join.skills.items():
        yield 1, 0, _skill_heading(name), rating
    for n, weapon in enumerate(join.weapons, 1):
        heading = "Weapon" if n == 1 else f"Weapon {n}"
        parts: dict[str, str | int | None] = {
            "": weapon.name,
            " rating": weapon.rating,
            " piercing": weapon.piercing or None,
            " skill": weapon.skill,
            " range": weapon.range,
            " blast": "yes" if weapon.blast else None,
            " uses": weapon.uses,
            " per": weapon.per,
            " against shields": weapon.against_shields or None,
        }
        for place, (part, value) in enumerate(parts.items(), n * len(parts)):
            yield 2, place, heading + part, value
    if join.armor:
        yield 3, 0, "Armor rating", join.armor.rating
        yield 3, 1, "Armor hardened", join.armor.hardened or None
        yield 3, 2, "Armor class", join.armor.weight
    yield 3, 3, "Shield", join.shield
    yield 4, 0, "Fate points", join.fate_points
    yield 4, 1, "Refresh", join.refresh
    for n, aspect in enumerate(join.aspects, 1):
        # One that was revealed may still say “(secret)”.
        yield 5, n, f"Aspect {n}" if not secret_marks.is_marked(aspect) else f"Public aspect {n}", aspect
    for n, aspect in enumerate(join.hidden_aspects, 1):
        yield 11, n, f"Hidden aspect {n}", aspect
    for n, stunt in enumerate(join.stunts, 1):
        yield from _field_cells(6, n, "Stunt", stunt, bonus=stunt.bonus, actions=", ".join(stunt.actions) or None)
    if join.mob:
        yield 7, 0, "Mob size", join.mob.size
        yield 7, 1, "Mob quality", join.mob.quality
    for name, size in join.tracks.items():
        yield 8, 0, f"Track: {name}", size
    for name, boxes in join.marked.items():
        yield 8, 1, f"Marked: {name}", " ".join(map(str, boxes)) or None
    for n, (slot, about) in enumerate(SLOTS.items()):
        yield 9, n, f"{about.label.capitalize()} consequence", join.consequences.get(slot)
    for slot, text in join.consequences.items():
        yield 9, len(SLOTS), f"Consequence: {slot}", None if slot in SLOTS else text
    yield from _track_and_slot_cells(join)
    for n, member in enumerate(join.crew, 1):
        yield 14, n, f"Crew {n}", member
    yield 15, 0, "Sheet notes", join.notes or None
    yield 10, 0, "Hidden", "yes" if join.hidden else None
    yield 10, 1, "Sheet hidden", "yes" if join.sheet_hidden else "no" if join.side == "opposition" else None


def _row(join: Join) -> list[_Cell]:
    """Return a fighter's cells, marked verbatim if a text such as `Spy (secret)` or `Zombie x4` would be misread."""
    row = [cell for cell in _cells(join) if cell[3] is not None]
    texts = (join.name, *join.consequences.values(), *(weapon.name for weapon in join.weapons))
    misread = (
        split_count(join.name)
        or any(map(secret_marks.is_marked, texts))
        or any(secret_marks.is_marked_stunt(stunt.name, stunt.text) for stunt in join.stunts)
        or any(markdown.STRUCK.search(str(value)) for *_, value in row)
    )
    return [*row, (16, 0, "Verbatim", "yes")] if misread else row


def _field_cells(
    group: int, n: int, noun: str, thing: Stunt | Condition, **written: str | int | None
) -> Iterator[_Cell]:
    """Yield a cell for each field of a stunt or a condition. An empty field gets no value."""
    for at, (name, value) in enumerate(asdict(thing).items()):
        heading = f"{noun} {n}" if name == "name" else f"{noun} {n} {name}"
        yield group, 10 * n + at, heading, written.get(name, value or None)


def _track_and_slot_cells(join: Join) -> Iterator[_Cell]:
    for at, (name, size) in enumerate(asdict(join.boxes).items() if join.boxes else ()):
        yield 12, at, f"Boxes: {name}", size
    yield 13, 0, "Slots", "none" if join.slots == () else None
    for n, slot in enumerate(join.slots or (), 1):
        yield from [(13, 10 * n, f"Slot {n}", slot)] if isinstance(slot, str) else _field_cells(13, n, "Slot", slot)
