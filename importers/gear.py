"""Weapons, armor and shields, as stat blocks and spreadsheet cells write them out."""

import re
from typing import cast

from msgspec.structs import replace

from events.values import Weapon
from importers import cells, secrecy
from importers.cells import quoted, tidy
from importers.phrases import BULLET, pieces
from importers.sketch import Sketch
from rules.stress import Weight

GEAR = re.compile(r"\(?\b(weapon|armou?r)(?: rating)? ?:? ?\+?([0-9]{1,2})\b\)?", re.IGNORECASE)
_WORTH_FIRST = re.compile(r"\+?([0-9]{1,2}) \((.+)\)")
_WORTH = re.compile(r"(?:^|[ :]+)(?:\(\+?([0-9]{1,2})(?:\)|,(.*)\))|\+?([0-9]{1,2})(?: \((.*)\))?)$")
_WEIGHT = re.compile(r"\b(light|medium|heavy)\b", re.IGNORECASE)
_WEIGHED = re.compile(r"(?:light|medium|heavy) (armou?r|shield)", re.IGNORECASE)
# In `Rifle 2 piercing 1` the 1 is the piercing, and in `Rifle 2, 1 piercing` too.
_TRAITS = (
    re.compile(r"\b(?P<name>piercing|hardened) ?:? ?\+?(?P<points>[0-9]{1,2})\b", re.IGNORECASE),
    re.compile(r"(?:^|(?<=[(,;] )|(?<=[(,;]))(?P<points>[0-9]{1,2}) (?P<name>piercing|hardened)\b", re.IGNORECASE),
)
_LOOSE = " :(),;-–—"


def read_gear(sketch: Sketch, text: str, kind: str = "") -> None:
    """`Sabre (Weapon:2), Armor:1`. Under a heading that gives the `kind`, `Sabre +2` will do."""
    for piece in pieces("\n".join(_before_secret(sketch, line) for line in text.split("\n")), "\n,;|"):
        piece = tidy(BULLET.sub("", piece, count=1) if BULLET.match(piece) else piece).rstrip(".: ")
        if secrecy.is_marked(piece):
            sketch.withhold(piece)
            continue
        traits, piece = _traits(piece)
        if not cells.is_blank(piece):
            _item(sketch, piece, kind)
        for name, points in traits:
            _add_trait(sketch, name, points)


def _before_secret(sketch: Sketch, line: str) -> str:
    public, secret = secrecy.from_label(line)
    if secret:
        sketch.withhold(secret)
    return public


def _traits(piece: str) -> tuple[list[tuple[str, int]], str]:
    """Its piercing and hardened points, and the piece without them."""
    found = []
    for pattern in _TRAITS:
        found += [(each["name"].lower(), int(each["points"])) for each in pattern.finditer(piece)]
        piece = pattern.sub("", piece)
    return found, re.sub(r"[ ,;]*\)", ")", piece).replace("()", "").strip(" ,;") if found else piece


def _add_trait(sketch: Sketch, name: str, points: int) -> None:
    if name == "hardened":
        sketch.armor = replace(sketch.armor, hardened=points)
    elif sketch.weapons:
        sketch.weapons[-1] = replace(sketch.weapons[-1], piercing=points)
    else:
        sketch.skipped.append(f"piercing {points}")


def _item(sketch: Sketch, piece: str, sort: str) -> None:
    rating, name, aside = None, piece, ""
    if said := GEAR.search(piece):
        before, after = piece[: said.start()], piece[said.end() :]
        sort, rating, name, aside = said[1].lower(), int(said[2]), before or after, before and after
    elif worth := _WORTH_FIRST.fullmatch(piece):
        rating, name = int(worth[1]), worth[2]
    elif worth := _WORTH.search(piece):
        rating, name, aside = int(worth[1] or worth[3]), piece[: worth.start()], worth[2] or worth[4] or ""
    name, aside = name.strip(_LOOSE), aside.strip(_LOOSE)
    if weighed := _WEIGHED.fullmatch(name):
        sort = weighed[1].lower()
    if not sort:
        sketch.skipped.append(piece)
        return
    if sort == "weapon":
        add_weapon(sketch, name, rating)
    elif _WEIGHT.fullmatch(aside):
        _protection(sketch, sort, aside, rating)
        return
    else:
        _protection(sketch, sort, name, rating)
    sketch.skipped += [aside] * bool(aside)


def add_weapon(sketch: Sketch, name: str, rating: int | None, piercing: int = 0, skill: str | None = None) -> None:
    if not name:
        name = f"Weapon {len(sketch.weapons) + 1}" if sketch.weapons else "Weapon"
        sketch.notes.append(f"A weapon has a rating and no name, so it is called {quoted(name)}.")
    if rating is None:
        sketch.notes.append(f"The weapon {quoted(name)} has no rating, so it counts as 0.")
    sketch.weapons.append(Weapon(name, rating or 0, piercing, skill))


def _protection(sketch: Sketch, sort: str, name: str, rating: int | None) -> None:
    said = _WEIGHT.fullmatch(re.sub(" (armou?r|shield)$", "", name.lower()))
    weight = cast(Weight, said[1]) if said else None
    if sort == "shield" and weight:
        sketch.shield = weight
    elif sort == "shield" or not (weight or rating is not None) or (rating and sketch.armor.rating):
        sketch.skipped.append(name or f"{sort} {rating}")
    else:
        sketch.skipped += [name] * any(map(str.isdigit, name))  # a name such as Chainmail is no loss, but a number is
        sketch.armor = replace(sketch.armor, rating=rating or sketch.armor.rating, weight=weight or sketch.armor.weight)
