"""The tables of shield types and armor classes, which a rule set can change and add to."""

from collections.abc import Collection, Mapping
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from rules.skills import folded

MAX_KINDS = 20  # in each table
MAX_VALUE = 20


def _column(title: str, description: str, least: int = 0) -> Meta:
    return Meta(title=title, description=description, extra_json_schema={"minimum": least, "maximum": MAX_VALUE})


class ShieldType(Struct, frozen=True, forbid_unknown_fields=True):
    """The defaults are a light shield's."""

    boxes: Annotated[int, _column("Boxes", "The length of its track.", least=1)] = 4
    reach: Annotated[int, _column("Reach", "The highest box that recharges quickly, or by itself.", least=1)] = 2
    slot: Annotated[int, _column("Slot", "What its consequence absorbs. 0 is none.")] = 2
    regenerates: Annotated[int, _column("Regenerates", "The boxes that clear by themselves in a quiet exchange.")] = 0
    recharges: Annotated[bool, Meta(title="Recharges", description="One that does not is an overshield.")] = True


class ArmorClass(Struct, frozen=True, forbid_unknown_fields=True):
    """The defaults are light armor's."""

    boxes: Annotated[int, _column("Boxes", "Added to the physical track.")] = 2
    slot: Annotated[int, _column("Slot", "What its consequence absorbs. 0 is none.")] = 0
    recoveries: Annotated[int, _column("Recoveries", "How often that slot can be cleared in one encounter.")] = 0


SHIELD_TYPES = {"light": ShieldType(), "medium": ShieldType(reach=3), "heavy": ShieldType(reach=4)}
ARMOR_CLASSES = {"light": ArmorClass(), "medium": ArmorClass(slot=2), "heavy": ArmorClass(slot=2, recoveries=1)}

Kind = TypeVar("Kind", ShieldType, ArmorClass)


def listed_as(table: Collection[str], name: str) -> str | None:
    """Return a name as the table spells it, or None if the table lacks it."""
    return name if name in table else next((each for each in table if folded(each) == folded(name)), None)


def played_as(table: Mapping[str, Kind], name: str) -> Kind:
    """Return a table's row. Gear from other rules plays as light."""
    return table[listed_as(table, name) or "light"]


def in_usual_order(table: Mapping[str, Kind]) -> dict[str, Kind]:
    """Return a table with light, medium and heavy first, and the rest by name."""
    usual: list[str] = [name for name in SHIELD_TYPES if name in table]
    return {name: table[name] for name in (*usual, *sorted(table, key=folded))}
