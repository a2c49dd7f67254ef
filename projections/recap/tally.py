"""Each fighter's totals."""

from collections import Counter
from collections.abc import Iterable
from typing import assert_never

from events.ids import FighterId
from events.story.shields import ShieldRecharged
from events.values import Side
from projections.recap.account import Account
from projections.recap.model import Hurt, Tally
from projections.recap.roll_summaries import Bout
from projections.recap.voice import SIDES
from rules.skills import signed

_VARIANCE = 8 / 3  # of four Fate dice
_SUMMED = Tally.__struct_fields__[3:]

Who = tuple[FighterId, Side]  # someone who changed sides has a row on each
Blows = Counter[tuple[FighterId | None, Who]]


def tallies(account: Account) -> dict[Who, Tally]:
    """Someone who neither fought nor did anything that counts is left out."""
    found: dict[Who, Tally] = {}

    def of(fighter: FighterId, side: Side) -> Tally:
        return found.setdefault((fighter, side), Tally(fighter, account.lens.name(fighter), side))

    cast = [of(part.fighter, side) for side in SIDES for part in account.cast.listed(side)]
    for bout in account.bouts:
        if bout.damage is not None and bout.target_side:
            _count_hit(of(bout.victim, bout.target_side), bout, bout.damage)
            if bout.by and bout.by_side:
                of(bout.by, bout.by_side).dealt += bout.damage
    effects = ((event, bout.by_side) for bout in account.bouts for event in bout.effects)
    for event, side in (*account.events, *effects):
        if isinstance(event, ShieldRecharged) and side:
            of(event.fighter, side).recharged += len(event.boxes)
    for roll in account.rolls:
        if roll.purpose != "damage" and roll.side:
            of(roll.fighter, roll.side).rolls += 1
            of(roll.fighter, roll.side).luck += roll.dice
    for payment in account.purse.payments:
        of(payment.fighter, payment.side).points_spent += payment.spent
        of(payment.fighter, payment.side).points_earned += payment.earned
    return {who: each for who, each in found.items() if each in cast or each != Tally(each.id, each.name, each.side)}


def _count_hit(target: Tally, bout: Bout, damage: int) -> None:
    target.taken += damage
    target.shield_stopped += bout.shielded
    target.armor_stopped += sum(each.absorbed for each in bout.consequences if each.slot == "armor")
    if bout.worked:
        match bout.worked.method:
            case "rating":
                target.armor_stopped += bout.worked.force - damage
            case "roll":
                target.toughness_stopped += bout.worked.force - damage
            case "higher" | "mental":
                pass
            case _:
                assert_never(bout.worked.method)


def blows(account: Account) -> Blows:
    found: Blows = Counter()
    for bout in account.bouts:
        if bout.damage and bout.target_side:
            found[bout.by, (bout.victim, bout.target_side)] += bout.damage
    return found


def added_up(parts: Iterable[tuple[str, dict[Who, Tally]]]) -> list[Tally]:
    """Each part comes with its encounter's name, which tells namesakes apart. Players come first."""
    found: dict[Who, Tally] = {}
    first_in: dict[Who, str] = {}
    for name, part in parts:
        for who, each in part.items():
            first_in.setdefault(who, name)
            total = found.setdefault(who, Tally(each.id, each.name, each.side))
            for column in _SUMMED:
                setattr(total, column, getattr(total, column) + getattr(each, column))
    rows, names = Counter(fighter for fighter, _ in found), Counter(each.name for each in found.values())
    seen: Counter[str] = Counter()
    for who, each in found.items():
        if rows[each.id] > 1:
            each.name += f" (for {SIDES[each.side]})"
        elif names[each.name] > 1 and first_in[who]:
            each.name += f" ({first_in[who]})"
        seen[each.name] += 1
        each.name += f" (no. {seen[each.name]})" * (seen[each.name] > 1)
    return sorted(found.values(), key=lambda each: each.side != "players")


def hurt(parts: Iterable[Blows], fighters: list[Tally]) -> list[Hurt]:
    """Who hurt whom, worst first."""
    totals: Blows = Counter()
    for part in parts:
        totals.update(part)
    names = {(each.id, each.side): each.name for each in fighters}
    plain = {None: "the scene"} | {each.id: each.name.removesuffix(f" (for {SIDES[each.side]})") for each in fighters}
    return [
        Hurt(plain.get(by, "someone unseen"), names[target], target[1], damage)
        for (by, target), damage in totals.most_common()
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
