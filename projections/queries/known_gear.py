"""The weapons and armor that have been on a sheet in the campaign, to be picked for another."""

from msgspec import Struct

from events import ids
from events.story.roster import SheetWritten
from events.values import Armor, Weapon
from projections.lens.visibility import Lens
from rules.skills import folded


class KnownGear(Struct, frozen=True):
    weapons: list[Weapon]
    armor: list[Armor]


def known_gear(lens: Lens) -> KnownGear:
    """Return each piece once, from the sheets that this seat saw and that are not hidden from it now."""
    fighters = (each for each in lens.view.history.index.ever_named() if ids.is_fighter(each))
    entries = (
        entry
        for fighter in map(ids.FighterId, fighters)
        if not lens.hides_sheet(fighter)
        for entry in lens.view.find("sheet_written", ids.sheet(fighter))
    )
    written = [each.event for each in entries if isinstance(each.event, SheetWritten) and lens.sees_entry(each)]
    # Of a weapon that was edited, only its last version.
    weapons = set({(each.fighter, folded(one.name)): one for each in written for one in each.sheet.weapons}.values())
    armor = {each.sheet.armor for each in written if each.sheet.armor and each.sheet.armor != Armor()}
    return KnownGear(
        sorted(weapons, key=lambda each: (folded(each.name), each.rating, repr(each))),
        sorted(armor, key=lambda each: (each.rating, each.weight or "", each.hardened)),
    )
