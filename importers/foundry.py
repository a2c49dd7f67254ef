"""Actors from Foundry VTT's Fate Core Official system."""

from typing import Any

from importers import words
from importers.cells import is_blank, quoted
from importers.loose import Json, boxes, has_secret, part, parts, prose, text
from importers.sketch import Found, Sketch, listed

_TYPES = ("fate-core-official", "ModularFate", "FateCoreOfficial")
_ACTIONS = {"attack": "attack", "defend": "defend", "overcome": "overcome", "caa": "create_advantage"}
_LINKED = {"Physique": "physical", "Will": "mental"}


def is_character(record: Json) -> bool:
    return record.get("type") in _TYPES


def payload(document: Json) -> Json:
    """It had another name before Foundry 10."""
    return part(document.get("system") or document.get("data"))


def shown(sketch: Sketch, label: str, value: object) -> str:
    """Rich text, without the blocks that Foundry keeps from the players."""
    if has_secret(value):
        sketch.notes.append(f"Skipped the secret part of {quoted(label)}.")
    return "" if is_blank(visible := prose(value)) else visible


def read(record: Json, fallback: str) -> Found:
    """Keys may be base64, so each entry goes by its own `name`."""
    sketch, system = Sketch(text(record.get("name"))), payload(record)
    for skill in parts(system.get("skills")):
        sketch.skill(text(skill.get("name")), text(skill.get("rank")))
    for aspect in parts(system.get("aspects")):
        sketch.aspect(text(aspect.get("value")), text(aspect.get("name")))
    for stunt in parts(system.get("stunts")):
        _stunt(sketch, stunt)
    tracks = [track for track in parts(system.get("tracks")) if track.get("enabled") is not False]
    named = {words.track(text(track.get("name"))) for track in tracks}
    for track in tracks:
        _track(sketch, track, named)
    if tracks:
        sketch.whole_sheet()
    else:
        sketch.notes.append("The actor has no tracks at all, so it gets those that the rules give.")
    _details(sketch, part(system.get("details")))
    if extras := [text(item.get("name")) for item in parts(record.get("items"))]:
        sketch.notes.append(
            f"Extras count only for the skills, aspects, stunts and tracks they gave: {listed(extras)}."
        )
    return sketch.found(fallback)


def _details(sketch: Sketch, details: Json) -> None:
    points = part(details.get("fatePoints"))
    sketch.fate_points = sketch.count("fate points", text(points.get("current")))
    sketch.refresh = sketch.count("refresh", text(points.get("refresh")))
    sketch.boosts = sketch.count("boosts", text(points.get("boosts")))
    for name in ("description", "notes", "biography"):
        entry = part(details.get(name))
        if (written := shown(sketch, name, entry.get("value"))) and (entry.get("GM") or name == "biography"):
            sketch.skipped.append("the GM’s notes" if entry.get("GM") else name)
        else:
            sketch.remarks.append(written)


def _stunt(sketch: Sketch, stunt: Json) -> None:
    name, skill = text(stunt.get("name")), words.skill_name(text(stunt.get("linked_skill")))
    given: dict[str, Any] = {
        "bonus": sketch.count(f"the bonus of {quoted(name)}", text(stunt.get("bonus"))),
        "skill": skill if skill in sketch.skill_labels else None,  # else it is the world's word for none
        "actions": tuple(action for flag, action in _ACTIONS.items() if stunt.get(flag) is True),
    }
    description = shown(sketch, name, stunt.get("description"))
    sketch.stunt(name, description, **{field: value for field, value in given.items() if value})


def _track(sketch: Sketch, track: Json, named: set[str | None]) -> None:
    name, kind, marks = text(track.get("name")), track.get("aspect"), boxes(track.get("box_values"))
    aspect, absorbs = part(kind), text(track.get("harm_can_absorb"))
    size = sketch.count(f"what {quoted(name)} absorbs", absorbs)
    if aspect.get("when_marked") or (size and not marks and not aspect.get("as_name")):
        sketch.consequence(name, text(aspect.get("name")), absorbs)
    elif size and name and not words.track(name) and (aspect.get("as_name") or len(marks) == 1):
        sketch.condition(name, size, any(marks))
        if len(marks) > 1:
            sketch.notes.append(f"The condition {quoted(name)} has {len(marks)} boxes, and becomes one slot.")
    elif not words.track(name) and (standard := _by_skill(sketch, track)) and standard not in {*named, *sketch.drawn}:
        sketch.notes.append(f"Read {quoted(name)} as the {standard} track, by the skill that lengthens it.")
        sketch.track(standard, marks, is_stress=True)
    else:
        sketch.track(name, marks, is_stress=True)


def _by_skill(sketch: Sketch, track: Json) -> str | None:
    english = words.translations(sketch.skill_labels)
    linked = (words.skill_name(text(link.get("linked_skill"))) for link in parts(track.get("linked_skills")))
    return next(filter(None, (_LINKED.get(english.get(skill, skill)) for skill in linked)), None)
