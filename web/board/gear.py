"""The choices of the dialog that hands a fighter gear which has been on another sheet."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from events.values import Armor, Weapon
from projections.fighter import Fighter
from projections.queries.known_gear import KnownGear
from projections.queries.rule_sets import kinds_of
from rules.gear import listed_as
from rules.options import Options
from rules.skills import folded

Changes = dict[str, Any]  # the `set` of an edit


class WeaponOffer(Struct, frozen=True):
    weapon: Weapon
    ways: list[tuple[str | None, Changes]]  # each with the weapon that it replaces, if any


def weapon_offers(known: KnownGear, fighter: Fighter) -> list[WeaponOffer]:
    own = fighter.sheet.weapons

    def with_weapon(new: Weapon, old: Weapon | None) -> tuple[str | None, Changes]:
        weapons = [new if each == old else each for each in own] if old else [*own, new]
        return old.name if old else None, {"weapons": msgspec.to_builtins(weapons)}

    def replaceable(new: Weapon) -> list[Weapon | None]:
        """A sheet cannot have two of one name, so such a weapon can only take its namesake's place."""
        return [*(each for each in own if folded(each.name) == folded(new.name))] or [None, *own]

    offered = (each for each in known.weapons if each not in own)
    return [WeaponOffer(new, [with_weapon(new, old) for old in replaceable(new)]) for new in offered]


def armor_offers(known: KnownGear, fighter: Fighter, options: Options) -> list[tuple[Armor, Changes]]:
    """Return the armor that this fighter can wear under these rules. Nameless foes take its rating alone."""
    pieces = (replace(each, weight=None) if fighter.nameless else each for each in known.armor)
    wearable = (each for each in pieces if not each.weight or listed_as(kinds_of(options, "armor"), each.weight))
    others = (each for each in dict.fromkeys(wearable) if each not in (fighter.sheet.armor, Armor()))
    return [(each, {"armor": msgspec.to_builtins(each)}) for each in others]
