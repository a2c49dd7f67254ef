"""Finding a plan by name, and reading its waves, foes and zones."""

from typing import Any

from events.commands.plans import PlannedZone, Prepare
from events.errors import Refused
from projections.history.ledger import Ledger
from projections.queries.name_lookup import choose_from
from projections.state import State
from projections.words import quoted
from rules.skills import folded


def find_plan(ledger: Ledger, name: str) -> Prepare | None:
    return next((each for each in ledger.plans.values() if folded(each.name) == folded(name)), None)


def plan_named(ledger: Ledger, name: str) -> Prepare:
    if found := find_plan(ledger, name):
        return found
    raise Refused(f"No encounter is prepared as {quoted(name)}.{choose_from(ledger.plans)}", "prepared")


def waves_of(plan: Prepare) -> list[str]:
    """Return the names of the plan's waves. Each takes its order and its spelling from its first foe."""
    named = {folded(foe["wave"]): foe["wave"] for foe in reversed(plan.foes) if foe.get("wave")}
    return list(dict.fromkeys(named[folded(foe["wave"])] for foe in plan.foes if foe.get("wave")))


def in_wave(plan: Prepare, wave: str | None) -> list[dict[str, Any]]:
    """Return the foes of a wave, or with None those who are there from the start."""
    return [foe for foe in plan.foes if folded(foe.get("wave") or "") == folded(wave or "")]


def waiting_waves(state: State) -> list[str]:
    return (
        [each for each in waves_of(state.plan) if each not in state.waves_called] if state.plan and state.fight else []
    )


def neighbours_of(plan: Prepare, zone: PlannedZone) -> list[str]:
    """Return the names of a zone's neighbours. A link may be listed at either of its ends."""
    listed = set(map(folded, zone.neighbours))
    others = (each for each in plan.zones if each is not zone)
    return [
        each.name for each in others if folded(each.name) in listed or folded(zone.name) in map(folded, each.neighbours)
    ]


def name_of(member: dict[str, Any]) -> str:
    name: str = member.get("name") or member.get("foe") or ""
    return name


def foe_label(foe: dict[str, Any]) -> str:
    name, count, size = name_of(foe), foe.get("count") or 1, (foe.get("mob") or {}).get("size", 1)
    return (f"{count} × " if count > 1 else "") + f"{name}" + (f" (a mob of {size})" if size > 1 else "")
