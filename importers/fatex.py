"""Actors from Foundry VTT's FateX system, which keeps each part of a sheet as an item."""

import operator

from events.limits import MAX_BOXES
from importers import words
from importers.foundry import payload, shown
from importers.loose import Json, part, parts, text
from importers.sketch import Found, Sketch

# As FateX numbers them.
_COMPARISONS = dict(enumerate((operator.eq, operator.ne, operator.gt, operator.lt, operator.ge, operator.le)))
_ENABLES, _LENGTHENS, _ALL, _CONDITION = 0, 1, 1, 1


def is_character(record: Json) -> bool:
    source = part(part(record.get("flags")).get("exportSource")).get("system")
    return record.get("type") == "character" and (source == "fatex" or "fatepoints" in payload(record))


def read(record: Json, fallback: str) -> Found:
    sketch, system = Sketch(text(record.get("name"))), payload(record)
    items = sorted(parts(record.get("items")), key=lambda item: _number(item.get("sort")))
    ranks = {}
    for item in items:
        if _kind(item) == "skill":
            sketch.skill(text(item.get("name")), text(payload(item).get("rank")))
            ranks[text(item.get("name"))] = _number(payload(item).get("rank"))
    for item in items:
        if _kind(item) != "skill" and _is_enabled(item, ranks):
            _item(sketch, item, ranks)
    if any(_kind(item) in ("stress", "consequence") for item in items):
        sketch.whole_sheet()
    points = part(system.get("fatepoints"))
    sketch.fate_points = sketch.count("fate points", text(points.get("current")))
    sketch.refresh = sketch.count("refresh", text(points.get("refresh")))
    if text(part(system.get("biography")).get("value")):
        sketch.skipped.append("biography")
    return sketch.found(fallback)


def _kind(item: Json) -> str:
    return words.key(text(item.get("type")))


def _number(value: object) -> int:
    typed = text(value)
    return int(typed) if typed.removeprefix("-").isdecimal() and len(typed) < 18 else 0


def _item(sketch: Sketch, item: Json, ranks: dict[str, int]) -> None:
    kind, name, fields = _kind(item), text(item.get("name")), payload(item)
    label = text(fields.get("label")) or name
    if kind == "aspect":
        sketch.aspect(text(fields.get("value")), f"{name} {label}")
    elif kind == "stunt":
        sketch.stunt(name, shown(sketch, name, fields.get("description") or fields.get("shortDescription")))
    elif kind == "stress":
        more = sum(_number(rule.get("argument")) for rule in _rules(item, _LENGTHENS) if _holds(rule, ranks))
        size, marks = min(_number(fields.get("size")) + more, MAX_BOXES + 1), _number(fields.get("value"))
        sketch.track(name, [bool(marks >> box & 1) for box in range(size)], is_stress=True)  # a bit for each box
    elif kind == "consequence" and _number(fields.get("type")) == _CONDITION:
        taken = bool(fields.get("active") or _number(fields.get("boxValues")))
        sketch.condition(label, _number(fields.get("icon")), taken)
    elif kind == "consequence":
        sketch.consequence(label, text(fields.get("value")), text(fields.get("icon")))
    else:
        sketch.skipped.append(name)


def _flags(item: Json) -> Json:
    return part(part(item.get("flags")).get("fatex"))


def _rules(item: Json, kind: int) -> list[Json]:
    """A skill's rank can switch an item on, or add boxes to it."""
    return [rule for rule in parts(_flags(item).get("skillReferences")) if _number(rule.get("type")) == kind]


def _holds(rule: Json, ranks: dict[str, int]) -> bool:
    compare, rank = _COMPARISONS.get(_number(rule.get("operator", 4))), ranks.get(text(rule.get("skill")))
    return bool(compare and rank is not None and compare(rank, _number(rule.get("condition"))))


def _is_enabled(item: Json, ranks: dict[str, int]) -> bool:
    held = [_holds(rule, ranks) for rule in _rules(item, _ENABLES)]
    needs_all = _number(part(_flags(item).get("skillReferenceSettings")).get("conjunction")) == _ALL
    return not held or (all if needs_all else any)(held)
