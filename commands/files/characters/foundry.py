"""Actors from Foundry VTT's Fate Core Official system."""

from commands.files.characters import words
from commands.files.characters.cells import quoted
from commands.files.characters.loose import Json, boxes, part, parts, text
from commands.files.characters.sketch import Found, Sketch, listed
from events.values import Stunt

_TYPES = ("fate-core-official", "ModularFate", "FateCoreOfficial")


def is_character(record: Json) -> bool:
    return record.get("type") in _TYPES


def read(record: Json, fallback: str) -> Found:
    """Keys may be base64, so each entry goes by its own `name`."""
    sketch = Sketch(text(record.get("name")))
    system = part(record.get("system") or record.get("data"))
    for skill in parts(system.get("skills")):
        sketch.skill(text(skill.get("name")), text(skill.get("rank")))
    for aspect in parts(system.get("aspects")):
        sketch.aspect(text(aspect.get("value")))
    for stunt in parts(system.get("stunts")):
        name = text(stunt.get("name"))
        if name and (bonus := sketch.count(f"the bonus of {quoted(name)}", text(stunt.get("bonus")))):
            sketch.stunts.append(Stunt(name, bonus))
        else:
            sketch.stunt(name, text(stunt.get("description")))
    for track in parts(system.get("tracks")):
        if track.get("enabled") is not False:
            _track(sketch, track)
    points = part(part(system.get("details")).get("fatePoints"))
    sketch.fate_points = sketch.count("fate points", text(points.get("current")))
    sketch.refresh = sketch.count("refresh", text(points.get("refresh")))
    if extras := [text(item.get("name")) for item in parts(record.get("items"))]:
        sketch.notes.append(
            f"Extras count only for the skills, aspects, stunts and tracks they gave: {listed(extras)}."
        )
    return sketch.found(fallback)


def _track(sketch: Sketch, track: Json) -> None:
    name, aspect = text(track.get("name")), part(track.get("aspect"))
    if aspect.get("when_marked"):
        sketch.consequence(name, text(aspect.get("name")), text(track.get("harm_can_absorb")))
    else:
        sketch.track(name, boxes(track.get("box_values")), is_stress="stress" in words.topics(name))
