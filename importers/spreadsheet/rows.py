"""Parse one fighter from their cells, each of which comes with the meaning of its heading."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from operator import itemgetter
from typing import Any

from msgspec.structs import replace

from events.errors import Refused
from events.introspection import shape_of
from events.limits import Count, GearRating, Length, MobSize, Points, Rating
from events.values import Armor, Condition, Lengths, Mob, Stunt
from importers.character_builder import CharacterBuilder, ParsedCharacter, quoted_list
from importers.fields import gear, harm, lists, skill_lists
from importers.fields.titles import TitleParser, split_count
from importers.spreadsheet.columns import Column
from importers.text import markdown, scalars, secret_marks, vocabulary
from importers.text.scalars import UnclearValue, one_line, quoted
from importers.text.stunt_wording import split_name
from rules.stress import STANDARD_TRACKS

ROLES = ("pc", "npc", "hazard", "object")
Cell = tuple[Column, str, str, str]  # its meaning, its heading, its text and where it is


def _one_of(**meanings: str) -> Callable[[str], str]:
    table = {
        vocabulary.key(word): meaning for meaning, others in meanings.items() for word in (meaning, *others.split())
    }
    return partial(scalars.choice, meanings=table)


def _actions(text: str) -> tuple[str, ...]:
    action = _one_of(attack="", defend="defense", overcome="", create_advantage="advantage create_an_advantage")
    return tuple(map(action, lists.split_outside_brackets(text, ",;/")))


def _weight(text: str) -> str:
    """Return a shield's type or an armor's class. A name that is not one of the usual may be the campaign's own."""
    try:
        return _one_of(light="", medium="", heavy="", no="false 0")(text)
    except UnclearValue:
        if text.isdigit() or vocabulary.key(text) in ("yes", "y", "true", "x"):
            raise
        return text


_yes = _one_of(yes="y true x 1", no="n false 0")
_PARSERS: dict[str, Callable[[str], Any]] = {
    "side": _one_of(players="player pc pcs party", opposition="npc npcs foe foes enemy enemies opponent gm"),
    "role": _one_of(**dict.fromkeys(ROLES, "")),
    "skill": scalars.rating,
    "marked": scalars.boxes,
    "armor_class": _weight,
    "shield": _weight,
    "mob_quality": _one_of(average="1", fair="2", good="3"),
    "stunt_actions": _actions,
    "stunt_per": _one_of(exchange="round turn", encounter="scene conflict fight", session=""),
    "weapon_per": _one_of(encounter="scene conflict fight", session=""),
    "weapon_blast": _yes,
    "slot_harm": _one_of(physical="", mental=""),
    "slot_heals": _one_of(mild="", moderate="", severe=""),
    "hidden": _yes,
    "sheet_hidden": _yes,
    "verbatim": _yes,
}
# The commands' own limits, checked here so that a refusal can name the cell.
_NUMBERS = {
    "fate_points": Points,
    "boxes": Length,
    "track": Length,
    "mob_size": MobSize,
    **dict.fromkeys(("skill", "stunt_bonus", "weapon_against_shields"), Rating),
    **dict.fromkeys(("refresh", "boosts", "stunt_uses", "weapon_uses", "weapon_range"), Count),
    **dict.fromkeys(("weapon_rating", "weapon_piercing", "armor_rating", "armor_hardened"), GearRating),
    **dict.fromkeys(("stunt_damage", "stunt_cost", "slot_absorbs"), GearRating),
}
_RANGES = {field: itemgetter("minimum", "maximum")(shape_of(kind).limits) for field, kind in _NUMBERS.items()}
_PROSE = ("notes", "remarks", "stunt_text")
# Any number of columns may have one of these headings, and a cell may hold a list.
_LISTS = ("aspects", "hidden_aspects", "skills", "rung", "stunts", "weapons", "gear", "armor", "stress", "consequences")
_REPEATED = ("aspect", "hidden_aspect", "crew", "remarks", *_LISTS)
_WEAPON_PARTS = ("piercing", "skill", "range", "blast", "uses", "per", "against_shields")
_STUNT_PARTS = ("bonus", "skill", "actions", "damage", "cost", "uses", "per")


def read_fighter(row: Iterable[Cell]) -> ParsedCharacter:
    values: dict[Column, Any] = {}
    repeated: list[tuple[Column, str, str]] = []
    places = {}
    row, struck, in_words = list(row), [], []
    verbatim = any(column.field == "verbatim" and vocabulary.key(raw) == "yes" for column, _, raw, _ in row)
    for column, heading, raw, place in row:
        if not verbatim and not (column.field == "name" and markdown.STRUCK.fullmatch(raw)):
            struck += markdown.STRUCK.findall(raw)
            raw = markdown.STRUCK.sub("", raw).strip()
        places[column.field] = where = f"{place} ({heading})"
        try:
            value = _value(column.field, raw)
        except UnclearValue as why:
            if column.field in ("weapon_range", "weapon_uses") and not any(map(str.isdigit, raw)):
                in_words.append(f"{heading}: {raw}")  # such as Long, as other games' sheets have it
                continue
            raise Refused(f"{where}: {quoted(scalars.cell_text(raw))} {why}.") from None
        if value is None:
            continue
        if column.field in _REPEATED:
            repeated.append((column, heading, value))
        elif values.setdefault(column, value) != value:
            raise Refused(f"{where}: an earlier column with this meaning says otherwise. Remove or number one of them.")
    if values.get(Column("mob_size")) and Column("mob_quality") not in values:
        raise Refused(f"{places['mob_size']}: a mob also needs a “Mob quality”: average, fair or good.")
    parser = _RowParser(values, verbatim)
    parser.builder.skipped += in_words
    if struck:
        parser.builder.notes.append(f"Skipped what is struck out: {quoted_list(struck)}.")
    return parser.build(sorted(repeated, key=lambda each: (each[0].field.removeprefix("hidden_"), each[0])))


def _value(field: str, raw: str) -> Any:
    text = scalars.cell_text(raw if field in (*_PROSE, *_LISTS) else one_line(raw))
    parse = _PARSERS.get(field, scalars.whole_number if field in _RANGES else None)
    if not text or (parse and scalars.is_blank(text)) or (field != "name" and raw in ("-", "–", "—")):
        return None
    scalars.check_value(raw)
    value = parse(text) if parse else text
    if field in _RANGES and not _RANGES[field][0] <= int(value) <= _RANGES[field][1]:
        raise UnclearValue("is out of range: give {} to {}".format(*_RANGES[field]))
    return value


class _RowParser:
    def __init__(self, values: dict[Column, Any], verbatim: bool) -> None:
        self.values, self.verbatim = values, verbatim
        self.builder = CharacterBuilder(self.get("name", default=""), self.get("side"), self.get("role"))

    def get(self, field: str, number: int = 0, default: Any = None) -> Any:
        value = self.values.get(Column(field, number), default)
        return default if value == "no" and field in _PARSERS else value

    def labelled(self, field: str) -> dict[str, Any]:
        return {column.label: self.values[column] for column in sorted(self.values) if column.field == field}

    def numbers(self, prefix: str) -> list[int]:
        return sorted({each.number for each in self.values if each.field.partition("_")[0] == prefix})

    def build(self, repeated: list[tuple[Column, str, str]]) -> ParsedCharacter:
        builder, get = self.builder, self.get
        builder.skills = self.labelled("skill")
        builder.armor = Armor(get("armor_rating", default=0), get("armor_hardened", default=0), get("armor_class"))
        builder.shield, builder.tracks = get("shield"), self.labelled("track")
        builder.fate_points, builder.refresh, builder.boosts = get("fate_points"), get("refresh"), get("boosts")
        builder.consequences = {
            slot: shown for slot, text in self.labelled("consequence").items() if (shown := self._public(text))
        }
        title = self._title()
        if quality := get("mob_quality"):
            builder.mob = Mob(get("mob_size", default=title.size or 1), quality)
        self._weapons()
        # A stunt's text names skills, so those come first.
        for column, heading, text in sorted(repeated, key=lambda each: each[0].field not in ("skills", "rung")):
            self._add_repeated(column, heading, text)
        self._stunts()
        if not builder.mob:
            title.apply_mob()
        foe = builder.mob or builder.role in ("npc", "hazard")
        found = builder.build("Unnamed", "opposition" if foe else "players", self.verbatim)
        join = replace(
            found.join,
            marked=found.join.marked | self.labelled("marked"),
            boxes=self._boxes(),
            slots=self._slots(),
            crew=tuple(self._crew(repeated)),
            notes=get("notes", default=""),
            hidden=found.join.hidden or bool(get("hidden")) or None,
            sheet_hidden=bool(get("sheet_hidden")),
        )
        notes = [
            f"Skipped the boxes of {quoted(name)}."
            for name in self.labelled("boxes")
            if name.lower() not in STANDARD_TRACKS
        ]
        said_no = self.values.get(Column("sheet_hidden", 0)) == "no"
        return replace(found, join=join, notes=(*found.notes, *notes), sheet_shown=said_no)

    def _public(self, text: str) -> str:
        return text if self.verbatim else self.builder.public_part(text)

    def _title(self) -> TitleParser:
        """Read the side, role and mob from the type and the name. A column for the side or role overrides them."""
        builder, title = self.builder, TitleParser(self.builder)
        if (kind := self.get("type")) and not title.describe(kind):
            builder.notes.append(f"Skipped the type {quoted(kind)}.")
        builder.role = self.get("role") or builder.role
        builder.side = self.get("side") or builder.side or ("players" if builder.role == "pc" else None)
        # With no side to go by, Three Fingers is as likely a player's fighter.
        foe = builder.side == "opposition" or (builder.side is None and re.search("[0-9]", builder.name))
        if foe and not self.verbatim and split_count(builder.name):
            title.read(builder.name)
        return title

    def _add_repeated(self, column: Column, heading: str, text: str) -> None:
        builder = self.builder
        match column.field:
            case "aspect" if column.label.startswith("public"):
                builder.aspects.append(text)
            case "aspect":
                if secret_marks.is_marked(text):
                    builder.add_aspect(text)
                else:
                    builder.aspects.append(text)  # even one such as `None`
            case "hidden_aspect":
                builder.hidden_aspects.append(text)
            case "aspects" | "hidden_aspects":
                self._aspects(heading, text)
            case "skills":
                skill_lists.read_skills(builder, "\n".join(lists.split_list(text)))
            case "rung":
                skill_lists.read_skills(builder, f"{column.number:+d} " + ", ".join(lists.split_list(text)))
            case "stunts":
                text = re.sub(r"(?<=[a-z,])\n(?=[a-z])", " ", text) if re.search("[:+]", text) else text  # wrapped
                lines = lists.split_list(text) if "\n" in text else lists.split_stunts(text, builder.notes, alone=True)
                for line in lines:
                    builder.add_stunt(*split_name(line))
            case "weapons" | "gear" | "armor":
                gear.read_gear(builder, text, {"weapons": "weapon", "gear": ""}.get(column.field, "armor"))
            case "stress":
                self._stress(heading, text)
            case "consequences":
                harm.read_consequences(builder, text)
            case "remarks":
                builder.remarks.append(text)

    def _aspects(self, heading: str, text: str) -> None:
        texts = lists.split_list(text)
        if len(texts) == 1:
            texts = lists.split_at_commas(texts[0], self.builder.notes, "aspects")
        lines: list[list[str]] = []
        for each in map(one_line, texts):
            if lines and ("\n" not in text or each[:1].islower()):
                lines[-1].append(each)
            else:
                lines.append([each])
        for line in lines:
            self.builder.add_aspect_list(line, heading)

    def _stress(self, heading: str, text: str) -> None:
        """Add a stress cell, in which a bare number may be the boxes or the stress taken.

        A player's fighter always has boxes, so their 0 is stress taken.
        """
        builder = self.builder
        text = re.sub(r"(?<=[0-9])[.,]0+$", "", text)
        if text == "0" and builder.side != "opposition" and not builder.mob:
            builder.notes.append(f"Read 0 under {quoted(heading)} as no stress taken.")
            return
        if text.isdigit():
            builder.notes.append(
                f"Read {text} under {quoted(heading)} as the number of boxes, and not as stress taken."
            )
        harm.read_stress(builder, text, heading)

    def _weapons(self) -> None:
        for n in self.numbers("weapon"):
            name, rating = self.get("weapon", n, ""), self.get("weapon_rating", n)
            more = {part: value for part in _WEAPON_PARTS if (value := self.get(f"weapon_{part}", n)) is not None}
            more |= {"blast": True} if "blast" in more else {}
            if name and not (name := self._public(name)):
                continue
            if rating is None and re.search(r"(?i)weapon ?: ?[0-9]|\+[0-9]|\([0-9]\)|^[0-9]$", name):
                count, weapons = len(self.builder.weapons), self.builder.weapons
                gear.read_gear(self.builder, name, "weapon")
                weapons[count : count + 1] = [replace(each, **more) for each in weapons[count : count + 1]]
            elif rating or (name and not (rating is None and scalars.is_blank(name))):
                gear.add_weapon(self.builder, name, rating, **more)

    def _stunts(self) -> None:
        """Add the numbered stunts.

        One with a column for its bonus is as its columns say. Any other is parsed from its text.
        """
        for n in self.numbers("stunt"):
            name, text = self.get("stunt", n, ""), self.get("stunt_text", n, "")
            given = {part: value for part in _STUNT_PARTS if (value := self.get(f"stunt_{part}", n)) is not None}
            if name and "bonus" in given and (self.verbatim or not secret_marks.is_marked_stunt(name, text)):
                self.builder.stunts.append(Stunt(name, text=text, **given))
            elif name or text:
                self.builder.add_stunt(*((name, text) if text else split_name(name)), **given)
            else:
                self.builder.skipped.append(f"Stunt {n}, which has no name")

    def _boxes(self) -> Lengths | None:
        given = {name.lower(): size for name, size in self.labelled("boxes").items() if name.lower() in STANDARD_TRACKS}
        return Lengths(**given) if given else None

    def _slots(self) -> tuple[str | Condition, ...] | None:
        listed = self.get("slots", 1)
        slots: list[str | Condition] = (
            [] if scalars.is_blank(listed or "") else [*lists.split_outside_brackets(listed, ",;")]
        )
        for n in self.numbers("slot"):
            name, absorbs = self.get("slot", n, ""), self.get("slot_absorbs", n)
            slots.append(
                Condition(name, absorbs, self.get("slot_harm", n), self.get("slot_heals", n)) if absorbs else name
            )
        return tuple(slots) if slots or listed else None

    def _crew(self, repeated: list[tuple[Column, str, str]]) -> Iterable[Any]:
        for column, heading, text in repeated:
            if column.field == "crew":
                yield from [text] if re.search("[0-9]", heading) else lists.split_outside_brackets(text, ",;")
