"""From what a file holds to what can join: the user's mends, then the tracks and slots that the rules give."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from commands.files.characters.cells import quoted, tidy
from commands.files.characters.sketch import SIDE_GUESSED, Found
from commands.request.parsing import parse_command
from events.commands.roster import Join
from events.errors import FatelogError, Malformed, Refused
from events.limits import MAX_NAME
from events.values import Side, Stunt, Weapon
from projections.queries.layout import layout_of
from projections.queries.roster import bars_shields, lawful_gear
from rules.options import PRESETS, Options, Preset
from rules.skills import folded
from rules.slots import SLOTS

Named = TypeVar("Named", Stunt, Weapon)

_MILD = ("mild", "physical_mild", "mental_mild")


class Mend(Struct, frozen=True, forbid_unknown_fields=True):
    name: str | None = None
    side: Side | None = None
    skills: dict[str, str] = field(default_factory=dict)  # the name to give, such as Physique, to the file's name
    leave_out: bool = False


class Candidate(Struct, frozen=True):
    join: Join
    notes: tuple[str, ...]
    problem: str | None = None  # why this one cannot join until it is mended
    leave_out: bool = False


class Destination(Struct, frozen=True):
    """What fitting needs to know of a campaign."""

    preset: Preset = "damage-rolls"
    options: Options = PRESETS["damage-rolls"]
    names: tuple[str, ...] = ()
    fighting: bool = False


def candidates(found: Sequence[Found], mends: Sequence[Mend], destination: Destination) -> list[Candidate]:
    """`mends` is empty, or has one for each character."""
    if mends and len(mends) != len(found):
        raise Malformed(f"Give one mend for each of the {len(found)} characters, and {{}} for no change.")
    taken = dict.fromkeys(map(folded, destination.names), "is on the roster already")
    result = []
    for one, mend in zip(found, mends or [Mend()] * len(found), strict=True):
        notes = [note for note in one.notes if not (mend.side and note == SIDE_GUESSED)]
        join, problem = one.join, None
        try:
            join = _mended(join, mend, notes)
            join, faults = lawful_gear(
                _texts_fitted(join, notes), not bars_shields(destination.fighting, destination.options.stress)
            )
            notes += [each.mended for each in faults]
            join = _fitted(join, destination, notes)
            join = checked(msgspec.json.decode(msgspec.json.encode(join)))
            if join.mob and not join.mob.size:
                raise Refused("A mob needs at least one member.")
            if clash := taken.get(folded(join.name)):
                raise Refused(f"{quoted(join.name)} {clash}. Change the name, or leave this one out.")
        except FatelogError as error:
            problem = str(error)
        if not mend.leave_out and not join.mob:  # like mobs are numbered as they join
            taken.setdefault(folded(join.name), "comes twice")
        result.append(Candidate(join, tuple(notes), problem, mend.leave_out))
    return result


def joins(prepared: Iterable[Candidate]) -> list[Join]:
    """All who are not left out, or a refusal."""
    kept = [candidate for candidate in prepared if not candidate.leave_out]
    for candidate in kept:
        if candidate.problem:
            raise Refused(f"{quoted(candidate.join.name)} cannot join. {candidate.problem}")
    if not kept:
        raise Refused("Everyone is left out, so there is nobody to add.")
    return [candidate.join for candidate in kept]


def checked(command: object) -> Join:
    join = parse_command(command)
    assert isinstance(join, Join)
    return join


def _mended(join: Join, mend: Mend, notes: list[str]) -> Join:
    join = replace(join, name=join.name if mend.name is None else tidy(mend.name), side=mend.side or join.side)
    ratings = {folded(name): rating for name, rating in join.skills.items()}
    renamed = {}
    for name, label in mend.skills.items():
        if folded(label) not in ratings:
            raise Refused(f"The sheet rates no skill called {quoted(label)}.")
        renamed[name] = ratings[folded(label)]
    sources, targets = set(map(folded, mend.skills.values())), set(map(folded, renamed))
    kept = {}
    for name, rating in join.skills.items():
        if folded(name) not in sources | targets:
            kept[name] = rating
        elif folded(name) not in sources:
            notes.append(f"Dropped the sheet's own {name}, since another skill stands for it.")
    return replace(join, skills=kept | renamed)


def _texts_fitted(join: Join, notes: list[str]) -> Join:
    """Other tools have room for whole paragraphs, and for the same thing twice."""

    def cut(text: str) -> str:
        if len(text) <= MAX_NAME:
            return text
        notes.append(f"Cut {quoted(text)} to {MAX_NAME} characters.")
        return text[: MAX_NAME - 1] + "…"

    def once(things: Iterable[Named]) -> tuple[Named, ...]:
        kept: dict[str, Named] = {}
        for thing in things:
            name = cut(thing.name)
            if folded(name) in kept:
                notes.append(f"Skipped a second {quoted(name)}.")
            kept.setdefault(folded(name), replace(thing, name=name))
        return tuple(kept.values())

    return replace(
        join,
        aspects=tuple(map(cut, join.aspects)),
        hidden_aspects=tuple(map(cut, join.hidden_aspects)),
        consequences={slot: cut(text) for slot, text in join.consequences.items()},
        weapons=once(join.weapons),
        stunts=once(join.stunts),
    )


def _fitted(join: Join, destination: Destination, notes: list[str]) -> Join:
    layout = layout_of(join, join.mob.quality if join.mob else None, join.role, destination.preset, destination.options)
    tracks, slots = layout.tracks, layout.slots
    sizes = {folded(name): (name, size) for name, size in tracks.items()}
    marked = {}
    for label, boxes in join.marked.items():
        name, size = sizes.get(folded(label), (label, 0))
        if kept := tuple(box for box in boxes if 1 <= box <= size):
            marked[name] = kept
        if lost := [str(box) for box in boxes if box not in kept]:
            why = f"it has {size} box{'es' * (size != 1)}" if size else "this fighter has no such track"
            notes.append(f"Could not mark box {', '.join(lost)} of the {name} track: {why}.")
    consequences = {slot: text for slot, text in join.consequences.items() if slot in slots}
    for slot, text in join.consequences.items():
        if slot in slots:
            continue
        # A second mild consequence takes whichever extra slot there is, and any takes the shared one.
        fitting = _MILD if slot == "second_mild" else _MILD[:1] if slot in _MILD else ()
        if free := next((other for other in fitting if other in slots and other not in consequences), None):
            consequences[free] = text
            notes.append(f"Put the consequence {quoted(text)} in the {SLOTS[free].label} slot.")
        else:
            notes.append(f"Skipped the consequence {quoted(text)}: this fighter has no {slot.replace('_', ' ')} slot.")
    return replace(join, marked=marked, consequences=consequences)
