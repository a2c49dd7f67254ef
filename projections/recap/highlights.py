"""The moments of a fight, each found by a measure that the recap states. A tie goes to the earliest."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from msgspec.structs import replace

from events.values import Side, other_side
from projections.recap.account import Account
from projections.recap.model import Highlight
from projections.recap.outcome import Outcome
from projections.recap.reserves import Sample
from projections.recap.roll_summaries import Bout, Turn
from projections.recap.voice import SIDES, Voice, aspects, sentence, several, spelled
from projections.words import listed
from rules import odds
from rules.skills import signed

BEHIND = Fraction(1, 10)  # of a side's whole reserve: by less, it was not yet getting the worst of it

_as_extreme = lru_cache(maxsize=512)(odds.as_extreme)


def highlights(account: Account, outcome: Outcome) -> list[Highlight]:
    """Only those that the fight has had."""
    voice = Voice(account)
    bouts = [bout for bout in account.bouts if bout.exchange]
    finders = (_biggest_hit, _least_likely, _closest_call, _decisive_invoke)
    return [*_turning_point(voice, outcome), *(found for finder in finders for found in finder(voice, bouts))]


def _at(bout: Bout, kind: str, title: str, text: str, measure: str) -> Highlight:
    return Highlight(kind, title, sentence(text), measure, bout.exchange, bout.action)


def _the_hit(voice: Voice, bout: Bout) -> str:
    return f"{voice.whose(bout.by) if bout.by else 'the'} hit on {voice.name(bout.target)}"


def _turning_point(voice: Voice, outcome: Outcome) -> Iterator[Highlight]:
    """A fight that was partly out of sight has none that is sure, and nor has one that ended level."""
    account, samples = voice.account, voice.account.reserves.samples
    whole = {side: max((each.whole[side] for each in samples), default=0) for side in SIDES}
    if not all(whole.values()) or account.unseen_blows or outcome.unseen_foe:
        return

    def lead(sample: Sample, side: Side) -> Fraction:
        lost = {each: Fraction(sample.lost[each], whole[each]) for each in SIDES}
        return lost[other_side(side)] - lost[side]

    side = max(SIDES, key=lambda each: lead(samples[-1], each))
    if not lead(samples[-1], side) or outcome.winner == other_side(side):
        return
    leads = [lead(sample, side) for sample in samples]
    hits = [
        (index, now - then, bout)
        for index, (then, now) in enumerate(pairwise(leads), 1)
        if now > then and (bout := samples[index].bout) and bout.damage and bout.exchange
    ]
    behind = max((index for index, each in enumerate(leads) if each < 0), default=0)
    comeback = next((bout for index, _, bout in hits if index == behind + 1), None)
    if comeback and min(leads) <= -BEHIND:
        since = "has not trailed since" if account.open else "never trailed again"
        turn = f"Then came {_the_hit(voice, comeback)}, and {SIDES[side]} {since}"
        text = f"{SIDES[side]} had been getting the worst of it. {turn}"
        measure = (
            "The hit after which the leading side never trailed, by the share of its boxes and slots each had lost."
        )
        yield _at(comeback, "turning_point", "The turning point", text, measure)
    elif hits:
        bout = max(hits, key=lambda hit: hit[1])[2]
        text = f"{_the_hit(voice, bout)} did the most to tip the fight toward {SIDES[side]}"
        measure = "With no comeback, the hit that cost the trailing side the largest share of its boxes and slots."
        yield replace(_at(bout, "turning_point", "The turning point", text, measure), routine=True)


def _biggest_hit(voice: Voice, bouts: list[Bout]) -> Iterator[Highlight]:
    bout = max(bouts, key=lambda each: each.damage or 0, default=None)
    if bout and bout.damage:
        wounds = listed(map(voice.wound, bout.consequences))
        aftermath = (
            f", and took out {spelled(bout.fallen)} at once"
            if bout.fallen > 1
            else ", a knockout"
            if bout.took_out
            else f", and left {wounds} to show for it"
            if wounds
            else ""
        )
        text = f"{_the_hit(voice, bout)} dealt {bout.damage} damage{aftermath}"
        yield _at(bout, "biggest_hit", "The biggest hit", text, "The most damage from one attack.")


def _least_likely(voice: Voice, bouts: list[Bout]) -> Iterator[Highlight]:
    rolls = [roll for roll in voice.account.rolls if roll.exchange and roll.dice]
    if not rolls:
        return
    roll = min(rolls, key=lambda each: _as_extreme(each.dice, each.count))
    chance, who = _as_extreme(roll.dice, roll.count), voice.name(roll.fighter)
    if roll.purpose == "damage":
        what = f"the damage {'die' if roll.count == 1 else 'dice'} against {who} came up {signed(roll.dice)}"
    else:
        why = {"attack": " to attack", "defense": " to defend", "reroll": " on a reroll"}.get(roll.purpose, "")
        what = f"{who} rolled {signed(roll.dice)} on the dice{why}"
    often = f"{'about ' * (chance.numerator != 1)}1 time in {round(1 / chance):,}"
    text = sentence(f"{what}. A roll that {'high' if roll.dice > 0 else 'low'} comes {often}")
    measure = "The smallest chance of a total at least that far out."
    yield Highlight("least_likely_roll", "The least likely roll", text, measure, roll.exchange or 0, roll.action)


def _closest_call(voice: Voice, bouts: list[Bout]) -> Iterator[Highlight]:
    """It is no close call for someone who went down in the end, or who kept over half their reserve."""
    side = "players" if any(bout.damage and bout.target_side == "players" for bout in bouts) else "opposition"
    fallen = {each.fighter for each in voice.account.cast.fates.values() if each.status == "taken_out"}
    calls = [
        (not any(each.slot == "extreme" for each in bout.consequences), Fraction(*bout.left), bout)
        for bout in bouts
        if bout.left and bout.left[1] and bout.target_side == side and bout.target not in fallen
    ]
    ordinary, share, bout = min(calls, key=lambda call: call[:2], default=(True, Fraction(1), None))
    if bout is None or (ordinary and share > Fraction(1, 2)):
        return
    who, hit = voice.name(bout.target), f"a hit from {voice.name(bout.by)}" if bout.by else "a hit"
    if ordinary:
        left, whole = bout.left or (0, 0)
        spare = f"boxes and slots worth {left} of {whole}" if left else "no box or ordinary slot"
        text = f"{who} was on the ropes after {hit}, with {spare} left"
    else:
        extreme = next(each for each in bout.consequences if each.slot == "extreme")
        text = f"{who} stayed standing after {hit}, at the price of {voice.wound(extreme)}, an extreme consequence"
    whom = "player fighter" if side == "players" else "named foe"
    yield _at(
        bout,
        "closest_call",
        "The closest call",
        text,
        f"The hit that left a {whom} who lasted with the least to spare.",
    )


def _stakes(turned: tuple[Bout, Turn]) -> tuple[bool, int]:
    bout, turn = turned
    return bout.is_blow, turn.shifts if turn.role == "defense" else bout.damage or (
        bout.result.shifts if bout.result else 0
    )


def _decisive_invoke(voice: Voice, bouts: list[Bout]) -> Iterator[Highlight]:
    turned = [(bout, turn) for bout in bouts if (turn := bout.turn)]
    if not turned:
        return
    bout, turn = max(turned, key=_stakes)
    who = listed(dict.fromkeys(voice.name(each.fighter) for each in turn.invokes))
    roll = f"{voice.whose(bout.by)} {'roll' if bout.task else f'attack on {voice.name(bout.target)}'}"
    if turn.role == "action":
        instead = f"it dealt {bout.damage} damage" if bout.damage else "it got through"
        would = f"was failing by {several(-turn.shifts, 'shift')}"
    else:
        instead, would = "it failed", "was about to succeed" if bout.task else "was about to land"
    text = f"{roll} {would}. Then {who} called on {aspects(turn.invokes)}, and {instead}"
    measure = (
        "Of the rolls that invokes turned between failure and success, the one with most damage or shifts at stake."
    )
    yield _at(bout, "decisive_invoke", "The invoke that changed it", text, measure)
