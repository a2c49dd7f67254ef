"""Each fighter's totals."""

from collections import Counter
from collections.abc import Sequence
from typing import assert_never

from events.base import StoryEvent
from events.story.points import PointsChanged
from events.story.rolls import AspectInvoked, RollMade
from events.story.shields import ShieldRecharged
from events.values import Side
from projections.recap.account import Account
from projections.recap.bouts import Bout
from projections.recap.model import Hurt, Tally
from rules.skills import signed

_NOT_PLAY = ("start", "refresh", "ruling")
_VARIANCE = 8 / 3  # of four Fate dice


def tallies(accounts: Sequence[Account]) -> list[Tally]:
    """Players first. Someone who neither fought nor did anything that counts is left out."""
    found: dict[str, Tally] = {}
    for account in accounts:
        for key, fighter in account.known.items():
            found.setdefault(key, Tally(key, account.lens.name(key), fighter.side)).side = fighter.side
        for bout in account.bouts:
            _count_hit(found, bout)
        for event in account.events:
            if tally := found.get(getattr(event, "fighter", "")):
                _count(tally, event)
    fought = {key for account in accounts for key in account.cast}
    kept = [each for each in found.values() if each.id in fought or each != Tally(each.id, each.name, each.side)]
    return sorted(kept, key=lambda each: each.side != "players")


def _count_hit(found: dict[str, Tally], bout: Bout) -> None:
    if bout.damage is None:
        return
    if bout.by in found:
        found[bout.by].dealt += bout.damage
    target = found[bout.victim]
    target.taken += bout.damage
    target.shield_stopped += bout.shielded
    target.armor_stopped += sum(each.absorbed for each in bout.consequences if each.slot == "armor")
    if bout.worked:
        match bout.worked.method:
            case "rating":
                target.armor_stopped += bout.worked.force - bout.damage
            case "roll":
                target.toughness_stopped += bout.worked.force - bout.damage
            case "higher" | "mental":
                pass
            case _:
                assert_never(bout.worked.method)


def _count(tally: Tally, event: StoryEvent) -> None:
    match event:
        case RollMade() | AspectInvoked() if event.dice:
            tally.rolls += 1
            tally.luck += event.dice.total
        case ShieldRecharged():
            tally.recharged += len(event.boxes)
        case PointsChanged() if event.why not in _NOT_PLAY:
            if event.delta < 0 or event.why in ("returned", "stunt"):
                tally.points_spent -= event.delta
            else:
                tally.points_earned += event.delta


def hurt(accounts: Sequence[Account]) -> list[Hurt]:
    """Who hurt whom, worst first."""
    totals: Counter[tuple[str | None, str, Side]] = Counter()
    for account in accounts:
        for bout in account.bouts:
            if bout.damage and bout.target:
                totals[bout.by, bout.target, account.known[bout.target].side] += bout.damage
    return [
        Hurt(accounts[0].lens.name(by) if by else "the scene", accounts[0].lens.name(target), side, damage)
        for (by, target, side), damage in totals.most_common()
    ]


def luck(tally: Tally) -> str:
    """Hot or cold is more than one standard deviation from even."""
    if not tally.rolls:
        return "no rolls"
    mood = "" if tally.luck**2 <= _VARIANCE * tally.rolls else " (hot)" if tally.luck > 0 else " (cold)"
    return f"{signed(tally.luck) if tally.luck else 'even'} in {tally.rolls} roll{'s' * (tally.rolls != 1)}{mood}"


COLUMNS = ("Dealt", "Taken", "Shield", "Armor", "Toughness", "Recharged", "Fate spent", "Fate earned", "Luck")
KEY = (
    "Shield, Armor and Toughness are the damage that each stopped, where both sheets are in view. "
    "Recharged counts shield boxes. Luck is what a fighter’s own dice added up to."
)


def cells(tally: Tally) -> list[str]:
    """Under `COLUMNS`."""
    numbers = (
        tally.dealt, tally.taken, tally.shield_stopped, tally.armor_stopped, tally.toughness_stopped,
        tally.recharged, tally.points_spent, tally.points_earned,
    )  # fmt: skip
    return [*map(str, numbers), luck(tally)]
