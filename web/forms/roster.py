"""Forms for a fighter's sheet, and for leaving."""

import re

import msgspec

from events.errors import Refused
from events.limits import MAX_ITEMS, MAX_NAME
from projections.queries.roster import as_join
from rules import skills
from web.forms.model import Asking, Field, Form, Values, only_who, present, titled, whole_number

GEAR, STORY, FOES = "Weapons, armor and shield", "Aspects, stunts and more", "Mobs and secrets"
_ASPECTS = ("aspects", "hidden_aspects")
_NUMBER_ROOM = len(": (+20)")
_WEIGHTS = [("", "None"), *titled(["light", "medium", "heavy"])]
_QUALITIES = [
    ("", "No, a named fighter"),
    ("average", "Average: no box"),
    ("fair", "Fair: 1 box"),
    ("good", "Good: 2 boxes"),
]


def _numbered(text: str, field: str, example: str, default: int | None = None) -> list[tuple[str, int]]:
    """Reads one `Name 3` a line. Where a number is needed, commas also part them."""
    found = []
    for entry in filter(None, map(str.strip, re.split(r"\n" if default else r"\n|(?<=[0-9)])\s*[,;]", text))):
        if len(entry) > MAX_NAME + _NUMBER_ROOM:
            raise Refused(f"“{entry[:60]}…” is too long: a name may have {MAX_NAME} characters.", field)
        parts = re.fullmatch(r"(.*?[^\s:])[\s:]+\(?([+\-−]?[0-9]+)\)?", entry)
        if parts is None and default is None:
            raise Refused(f"“{entry[:60]}” needs a number, as in “{example}”.", field)
        found.append((parts[1], whole_number(parts[2], field)) if parts else (entry, default or 0))
    return found


class _Sheet:
    def __init__(self, asking: Asking, weapons: int) -> None:
        state = asking.state
        core = ("Fight", "Shoot", "Athletics", "Physique", "Will", "Notice", "Provoke", state.options.shield_skill)
        self.skills = list(dict.fromkeys(skills.APPROACHES if state.preset == "accelerated" else core))
        typed = min(MAX_ITEMS, sum(key.startswith("weapon_") for key in asking.given))
        self.weapons = range(max(weapons, typed - 1) + 1)

    def fields(self, joining: bool) -> list[Field]:
        weapons = [
            field
            for n in self.weapons
            for field in (
                Field(f"weapon_{n}", "Weapon", fold=GEAR, width="half", part_of="weapons"),
                Field(f"rating_{n}", "Rating", "number", fold=GEAR, width="small", part_of="weapons"),
                Field(f"piercing_{n}", "Piercing", "number", fold=GEAR, width="small", part_of="weapons"),
            )
        ]
        return present(
            Field("name", "Name", required=True),
            Field("side", "Side", "chips", titled(["players", "opposition"]), required=True),
            *(
                Field(f"skill_{n}", name, "number", width="small", part_of="skills")
                for n, name in enumerate(self.skills)
            ),
            Field("skills", "Other skills", hint="Such as: Stealth 3, Lore 1"),
            *weapons,
            Field("armor", "Armor rating", "number", fold=GEAR, width="half"),
            Field("hardened", "Of which hardened", "number", fold=GEAR, width="half", part_of="armor"),
            Field(
                "class",
                "Armor class",
                "chips",
                _WEIGHTS,
                hint="Two more boxes; from medium, a consequence slot.",
                fold=GEAR,
                part_of="armor",
            ),
            Field("shield", "Shield", "chips", _WEIGHTS, hint="Four boxes of its own, which recharge.", fold=GEAR),
            Field("aspects", "Aspects", "note", hint="One on each line.", fold=STORY),
            Field("stunts", "Stunts", "note", hint="One on each line, such as: Dead Eye +2", fold=STORY),
            Field("tracks", "Extra tracks", hint="Such as: Corruption 4", fold=STORY),
            joining and Field("fate_points", "Fate points", "number", fold=STORY, width="half"),
            Field("refresh", "Refresh", "number", fold=STORY, width="half"),
            Field("mob", "Nameless foes", "chips", _QUALITIES, fold=FOES),
            Field("size", "How many", "number", fold=FOES, part_of="mob"),
            Field("hidden_aspects", "Hidden aspects", "note", hint="One on each line.", fold=FOES),
            Field("hidden", "Hide this fighter from the players", "check", fold=FOES),
            Field("sheet_hidden", "Hide the sheet, but show the fighter", "check", fold=FOES),
        )

    def build(self, values: Values) -> Values:
        rated = {name: values[f"skill_{n}"] for n, name in enumerate(self.skills) if f"skill_{n}" in values}
        weapons = [
            {
                "name": values.get(f"weapon_{n}", "Weapon"),
                "rating": values.get(f"rating_{n}", 0),
                "piercing": values.get(f"piercing_{n}", 0),
            }
            for n in self.weapons
            if f"weapon_{n}" in values or values.get(f"rating_{n}")
        ]
        armor = {
            key: values[name]
            for key, name in (("rating", "armor"), ("hardened", "hardened"), ("class", "class"))
            if values.get(name)
        }
        if values.get("size", 1) > 1 and "mob" not in values:
            raise Refused("Choose how tough the members of this mob are.", "mob")
        return {
            name: values.get(name)
            for name in ("name", "side", "shield", "fate_points", "refresh", "hidden", "sheet_hidden")
        } | {
            "skills": rated | dict(_numbered(values.get("skills", ""), "skills", "Stealth 3")),
            "weapons": weapons,
            "armor": armor or None,
            **{name: [line for line in values.get(name, "").splitlines() if line.strip()] for name in _ASPECTS},
            "stunts": [
                {"name": name, "bonus": bonus} for name, bonus in _numbered(values.get("stunts", ""), "stunts", "", 2)
            ],
            "tracks": dict(_numbered(values.get("tracks", ""), "tracks", "Corruption 4")),
            "mob": {"size": values.get("size", 1), "quality": values["mob"]} if "mob" in values else None,
        }

    def load(self, join: Values) -> Values:
        rated, armor, mob = dict(join.get("skills", {})), join.get("armor", {}), join.get("mob", {})
        values = join | {f"skill_{n}": rated.pop(name, None) for n, name in enumerate(self.skills)}
        for n, weapon in enumerate(join.get("weapons", ())):
            values |= {
                f"weapon_{n}": weapon["name"],
                f"rating_{n}": weapon["rating"],
                f"piercing_{n}": weapon.get("piercing"),
            }
        return values | {
            "skills": ", ".join(f"{name} {rating}" for name, rating in rated.items()),
            "armor": armor.get("rating"),
            "hardened": armor.get("hardened"),
            "class": armor.get("class"),
            **{name: "\n".join(join.get(name, ())) for name in _ASPECTS},
            "stunts": "\n".join(f"{each['name']} {each.get('bonus', 2):+d}" for each in join.get("stunts", ())),
            "tracks": ", ".join(f"{name} {size}" for name, size in join.get("tracks", {}).items()),
            "mob": mob.get("quality"),
            "size": mob.get("size"),
        }


def join(asking: Asking) -> Form:
    sheet = _Sheet(asking, len(asking.given.get("weapons", ())))
    fields = sheet.fields(joining=True)
    fields[1].default = "opposition" if any(each.side == "players" for each in asking.around) else "players"
    also = [("again", "Add, and add another")] * asking.live
    return Form("join", "Add a fighter", fields, "Add", "Only the name is needed.", also, sheet.build, sheet.load)


def edit(asking: Asking) -> Form:
    fighter = asking.fighter("fighter")
    now = msgspec.to_builtins(as_join(asking.state, fighter))
    sheet = _Sheet(asking, max(len(fighter.sheet.weapons), len(asking.given.get("set", {}).get("weapons") or ())))
    fields, start = sheet.fields(joining=False), sheet.load(now)
    for field in fields:
        field.default = start.get(field.name)
    untouched = Form("edit", "", fields, build=sheet.build)
    before = untouched.command(untouched.filled())

    def build(values: Values) -> Values:
        changes = {name: value for name, value in sheet.build(values).items() if value != before.get(name)}
        if not changes:
            raise Refused("Nothing on the sheet has changed.")
        return {"fighter": fighter.id, "set": changes}

    def load(command: Values) -> Values:
        merged = {name: value for name, value in (now | command["set"]).items() if value is not None}
        return sheet.load(merged) | {"fighter": fighter.id}

    subject = Field("fighter", "", "hidden", default=fighter.id)
    return Form("edit", f"{fighter.name}’s sheet", [subject, *fields], "Save", build=build, load=load)


def leave(asking: Asking) -> Form:
    return only_who(asking, "leave", "leaves", "fighter")
