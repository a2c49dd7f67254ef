"""Changing one part of a plan, as plain JSON. Whatever names that part follows it."""

from typing import Any, Literal

import msgspec

from events.commands.plans import Prepare
from rules.skills import folded

Fields = dict[str, Any]
Part = Literal["zones", "foes", "aspects", "countdowns"]


def plain(plan: Prepare) -> Fields:
    """Every part is a list of objects, and every link is listed at both of its ends."""
    found: Fields = {"foes": [], "countdowns": []} | msgspec.json.decode(msgspec.json.encode(plan))
    links = {frozenset((folded(zone.name), folded(other))) for zone in plan.zones for other in zone.neighbours}
    names = [each.name for each in plan.zones]
    zones = [
        {"name": name, "neighbours": [other for other in names if {folded(name), folded(other)} in links]}
        for name in names
    ]
    aspects = [{"name": each} if isinstance(each, str) else each for each in found.get("aspects", ())]
    return found | {"zones": zones, "aspects": aspects}


def name_of(member: Fields) -> str:
    name: str = member.get("name") or member.get("foe") or ""
    return name


def naming(plan: Fields, name: str) -> list[str]:
    """The foes and aspects that are placed by this name, and the party if it starts there."""
    members: list[Fields] = [
        *plan["foes"],
        *plan["aspects"],
        {"name": "where the party starts", "zone": plan.get("start_zone")},
    ]
    places = ((each, (each.get("zone"), each.get("on"), each.get("holder"), *each.get("crew", ()))) for each in members)
    return [name_of(each) for each, names in places if folded(name) in [folded(one) for one in names if one]]


def with_member(plan: Fields, part: Part, index: int | None, new: Fields | None) -> Fields:
    """With no index it is added, and with nothing new the one at the index is removed."""
    members = list(plan[part])
    place = len(members) if index is None else index
    old = name_of(members[place]) if index is not None else ""
    members[place : place + 1] = [new] if new else []
    plan = plan | {part: members}
    if part in ("zones", "foes") and old and all(folded(name_of(each)) != folded(old) for each in members):
        plan = _renamed(plan, part, old, name_of(new) if new else None)
    if part == "zones" and new:
        plan |= {"zones": [each if each["name"] == new["name"] else _unlinked(each, new) for each in plan["zones"]]}
    return plan


def _unlinked(zone: Fields, other: Fields) -> Fields:
    """The other's own list then says alone whether they are linked."""
    return zone | {"neighbours": [each for each in zone["neighbours"] if folded(each) != folded(other["name"])]}


def _renamed(plan: Fields, part: Part, old: str, new: str | None) -> Fields:
    """An aspect on what is gone is left on the scene, and its free invokes go to the opposition."""

    def one(name: str | None, otherwise: str | None = None) -> str | None:
        return (new or otherwise) if name and folded(name) == folded(old) else name

    def within(members: list[Fields], key: str, otherwise: str | None = None) -> list[Fields]:
        def follow(value: Any) -> Any:
            return [name for name in map(one, value) if name] if isinstance(value, list) else one(value, otherwise)

        changed = (each | {key: follow(each[key])} if key in each else each for each in members)
        return [{name: value for name, value in each.items() if value is not None} for each in changed]

    aspects = within(plan["aspects"], "on")
    if part == "foes":
        return plan | {"aspects": within(aspects, "holder", "opposition"), "foes": within(plan["foes"], "crew")}
    return plan | {
        "aspects": aspects,
        "zones": within(plan["zones"], "neighbours"),
        "foes": within(plan["foes"], "zone"),
        "start_zone": one(plan.get("start_zone")),
    }
