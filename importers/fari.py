"""Characters from Fari, versions 1 to 6. The version goes by shape, since files can misstate it."""

import re
from collections.abc import Iterator

from events.limits import MAX_NAME
from importers import cells, words
from importers.loose import Json, boxes, part, parts, prose, text
from importers.sketch import Found, Sketch, listed

_DECORATION = ("separator", "infotext")
_CONDENSED = "The tracks look like Fate Condensed’s, with one-point boxes, so the rules size them."


def is_character(record: Json) -> bool:
    """Fari keeps sheets of any game, so something on the sheet must belong to Fate."""
    if "pages" not in record:
        return all(isinstance(record.get(name), list) for name in ("aspects", "skills")) and "do" not in record
    skills = 0
    for section, block in _blocks(record):
        label = text(block.get("label"))
        skills += words.is_skill(label)
        rolls_fate_dice = "4dF" in str(part(block.get("meta")).get("commands"))
        if rolls_fate_dice or skills > 3 or words.topics(f"{section} {label}") & {"aspect", "fate"}:
            return True
    return False


def read(record: Json, fallback: str) -> Found:
    sketch = Sketch(text(record.get("name")))
    if "pages" in record:
        _read_pages(record, sketch)
    else:
        _read_lists(record, sketch)
    return sketch.found(fallback)


def _read_lists(record: Json, sketch: Sketch) -> None:
    for entry in parts(record.get("aspects")):
        sketch.aspect(text(entry.get("value")), text(entry.get("name")))
    for name, add in (("skills", sketch.skill), ("consequences", sketch.consequence)):
        for entry in parts(record.get(name)):
            add(text(entry.get("name")), text(entry.get("value")))
    for entry in parts(record.get("stunts")):
        _stunt(sketch, text(entry.get("name")), prose(entry.get("value")))
    for entry in parts(record.get("stressTracks")):
        _track(sketch, text(entry.get("name")), entry.get("value"), is_stress=True)
    sketch.fate_points = sketch.count("fate points", text(record.get("fatePoints")))
    sketch.refresh = sketch.count("refresh", text(record.get("refresh")))
    sketch.remarks.append(prose(record.get("notes")))


def _track(sketch: Sketch, label: str, value: object, is_stress: bool) -> None:
    """Sheets keep the template's two boxes whatever the Physique, and one-point boxes are another game's count."""
    marks = boxes(value)
    condensed = len(marks) > 1 and [text(box.get("label")) for box in parts(value)] == ["1"] * len(marks)
    if condensed and words.track(label) and _CONDENSED not in sketch.notes:
        sketch.notes.append(_CONDENSED)
    sketch.track(label, marks, is_stress, own=len(marks) != 2 and not condensed)


def _blocks(record: Json) -> Iterator[tuple[str, Json]]:
    """Every block, with the label of its section."""
    for page in parts(record["pages"]):
        sections = page.get("sections")
        # Version 4 has two sides, version 3 one list, and later ones rows of columns.
        groups = [sections.get("left"), sections.get("right")] if isinstance(sections, dict) else [sections]
        groups += [column.get("sections") for row in parts(page.get("rows")) for column in parts(row.get("columns"))]
        for section in (section for group in groups for section in parts(group)):
            label = text(section.get("label"))[:MAX_NAME]  # it is searched again for each block
            for block in parts(section.get("blocks")):
                yield label, block


def _read_pages(record: Json, sketch: Sketch) -> None:
    counters: list[Json] = []
    nameless: list[str] = []
    for section, block in _blocks(record):
        kind, label, value = words.key(text(block.get("type"))), text(block.get("label")), text(block.get("value"))
        about = words.topics(section)
        if kind == "slottracker":
            stress = "stress" in about | words.topics(label) and not part(block.get("meta")).get("asClock")
            name = label or section
            if words.slot(name) not in (None, "shield", "armor"):  # a box beside a consequence
                sketch.skipped.append(name)
            else:
                _track(sketch, name, block.get("value"), stress)
        elif kind == "pointcounter":
            counters.append(block | {"label": label or section})
        elif kind in ("skill", "numeric", "text") and "refresh" in words.topics(label):
            sketch.refresh = sketch.count("refresh", value)
        elif kind == "skill" or (kind in ("numeric", "text") and "skill" in about and len(about) == 1):
            if not _skills(sketch, label, value):
                nameless.append(label)
        elif kind == "text":
            _text(sketch, section, label, prose(block.get("value")))
        elif kind not in _DECORATION and block.get("value"):
            sketch.skipped.append(label or section)
    _fate_points(sketch, counters)
    if nameless:
        sketch.notes.append(f"Skipped rows that name no skill: {listed(nameless)}.")


def _skills(sketch: Sketch, label: str, value: str) -> bool:
    """One skill, or a row of the pyramid such as `+3 Skills: Fight, Lore`. False if the row names none."""
    head, _, names = label.partition(":")
    rung = " ".join(word for word in head.split() if "skill" not in words.topics(word))
    if cells.as_rating(rung) is None:
        sketch.skill(label, value)
        return True
    if cells.as_rating(value) is not None:
        rung = value
    else:
        names = f"{names},{value}"
    named = [name.strip() for name in re.split("[,;/]", names) if name.strip()]
    for name in named:
        sketch.skill(name, rung)
    return bool(named)


def _text(sketch: Sketch, section: str, label: str, value: str) -> None:
    """A section about one thing says what its blocks are. In any other, the block's own label does."""
    own, around = (words.topics(name) & {"consequence", "aspect", "stunt"} for name in (label, section))
    about = around if len(around) == 1 and "consequence" not in own else own
    if "consequence" in about or (not about and words.slot(label) not in (None, "shield", "armor")):
        sketch.consequence(label, cells.tidy(value))
    elif "aspect" in (about or around):
        sketch.aspect(cells.tidy(value), f"{section} {label}")
    elif value and words.is_secret(section if "stunt" in around else f"{section} {label}"):
        sketch.skipped.append(label or section)
    elif "stunt" in (about or around):
        _stunt(sketch, label, value)
    elif words.key(label or section) in ("notes", "description"):
        sketch.remarks.append(value)
    elif value:
        sketch.skipped.append(label or section)


def _stunt(sketch: Sketch, label: str, value: str) -> None:
    """`Stunt #1` is the template's label and no name."""
    generic = re.fullmatch(r"(\w+)( n| no)?( [0-9]+)?", words.key(label))
    sketch.stunt("" if generic and "stunt" in words.topics(generic[1]) else label, value)


def _fate_points(sketch: Sketch, counters: list[Json]) -> None:
    named = [counter for counter in counters if "fate" in words.topics(counter["label"])]
    main = [counter for counter in counters if part(counter.get("meta")).get("isMainPointCounter")]
    chosen = next(iter(named + main), None)
    if chosen is not None:
        sketch.fate_points = sketch.count("fate points", text(chosen.get("value")))
        if sketch.refresh is None:
            sketch.refresh = sketch.count("refresh", text(part(chosen.get("meta")).get("max")))
        if not named:
            sketch.notes.append(f"Read {cells.quoted(chosen['label'])} as fate points.")
    sketch.skipped += [counter["label"] for counter in counters if counter is not chosen]
