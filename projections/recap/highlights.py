"""The moments of a fight, each found by a measure that the recap states. A tie goes to the earliest."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from events.values import Side, other_side
from projections.recap.account import Account
from projections.recap.bouts import Bout
from projections.recap.model import Highlight
from projections.recap.reserves import Sample
from projections.recap.voice import Voice, aspects, sentence, several
from projections.words import listed, quoted
from rules import odds
from rules.skills import signed

SIDES: dict[Side, str] = {"players": "the party", "opposition": "the opposition"}

_as_extreme = lru_cache(maxsize=512)(odds.as_extreme)


def highlights(account: Account) -> list[Highlight]:
    """Only those that the fight has had."""
    voice = Voice(account)
    bouts = [bout for bout in account.bouts if bout.exchange]
    finders = (_turning_point, _biggest_hit, _least_likely, _closest_call, _decisive_invoke)
    return [found for finder in finders for found in finder(voice, bouts)]


def _at(bout: Bout, kind: str, title: str, text: str, measure: str) -> Highlight:
    return Highlight(kind, title, sentence(text), measure, bout.exchange, bout.action)


def _the_hit(voice: Voice, bout: Bout) -> str:
    return f"{voice.whose(bout.by) if bout.by else 'the'} hit on {voice.name(bout.target)}"


def _turning_point(voice: Voice, bouts: list[Bout]) -> Iterator[Highlight]:
    account, samples = voice.account, voice.account.samples
    whole = {side: max((each.whole[side] for each in samples), default=0) for side in SIDES}
    if not all(whole.values()):
        return

    def lead(sample: Sample, side: Side) -> Fraction:
        # Wounds carried in from an earlier fight do not count.
        lost = {each: Fraction(sample.lost(each) - samples[0].lost(each), whole[each]) for each in SIDES}
        return lost[other_side(side)] - lost[side]

    side = account.winner or max(SIDES, key=lambda each: lead(samples[-1], each))
    leads = [lead(sample, side) for sample in samples]
    hits = [
        (index, now - then, bout)
        for index, (then, now) in enumerate(pairwise(leads), 1)
        if now > then and (bout := samples[index].bout) and bout.damage and bout.exchange
    ]
    behind = max((index for index, each in enumerate(leads) if each < 0), default=None)
    if comeback := next((bout for index, _, bout in hits if behind is not None and index > behind), None):
        since = "has not trailed since" if account.open else "never trailed again"
        turn = f"Then came {_the_hit(voice, comeback)}, and {SIDES[side]} {since}"
        text = f"{SIDES[side]} had been getting the worst of it. {turn}"
        measure = (
            "The first hit after the leading side last trailed, by the share of its boxes and slots each had lost."
        )
        yield _at(comeback, "turning_point", "The turning point", text, measure)
    elif hits:
        bout = max(hits, key=lambda hit: hit[1])[2]
        text = f"{_the_hit(voice, bout)} did the most to tip the fight toward {SIDES[side]}"
        measure = "With no comeback, the hit that cost the trailing side the largest share of its boxes and slots."
        yield _at(bout, "turning_point", "The turning point", text, measure)


def _biggest_hit(voice: Voice, bouts: list[Bout]) -> Iterator[Highlight]:
    bout = max(bouts, key=lambda each: each.damage or 0, default=None)
    if bout and bout.damage:
        wounds = listed(quoted(each.text) for each in bout.consequences)
        toll = ", a knockout" if bout.took_out else f", and left {wounds} to show for it" if wounds else ""
        text = f"{_the_hit(voice, bout)} dealt {bout.damage} damage{toll}"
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
    known = voice.account.known
    calls = [
        (known[bout.victim].side != "players", Fraction(*bout.left), bout)
        for bout in bouts
        if bout.left and bout.left[1]
    ]
    if calls:
        foe, share, bout = min(calls, key=lambda call: call[:2])
        who = voice.name(bout.target)
        how = "came off worst" if share > Fraction(1, 2) else "was on the ropes"
        spare = f"{odds.percent(share)} of the boxes and slots" if share else "no box or ordinary slot"
        text = f"{who} {how}, with {spare} left after a hit{f' from {voice.name(bout.by)}' if bout.by else ''}"
        measure = f"The hit that left a {'named foe' if foe else 'player fighter'} standing with the least to spare."
        yield _at(bout, "closest_call", "The closest call", text, measure)


def _stakes(bout: Bout) -> tuple[bool, int]:
    shifts = bout.result.shifts if bout.result else 0
    return bout.task is None, (bout.damage or shifts) if shifts >= 0 else shifts + bout.gained["defense"]


def _decisive_invoke(voice: Voice, bouts: list[Bout]) -> Iterator[Highlight]:
    bout = max((each for each in bouts if each.turned_by), key=_stakes, default=None)
    if not (bout and bout.turned_by and bout.result):
        return
    invokes, shifts = bout.invoked(bout.turned_by), bout.result.shifts
    who = listed(dict.fromkeys(voice.name(each.fighter) for each in invokes))
    roll = f"{voice.whose(bout.by)} {'roll' if bout.task else f'attack on {voice.name(bout.target)}'}"
    if bout.turned_by == "action":
        instead = f"it dealt {bout.damage} damage" if bout.damage else "it got through"
        would = f"was failing by {several(bout.gained['action'] - shifts, 'shift')}"
    else:
        instead, would = "it failed", "was about to succeed" if bout.task else "was about to land"
    text = f"{roll} {would}. Then {who} called on {aspects(invokes)}, and {instead}"
    measure = (
        "Of the rolls that invokes turned between failure and success, the one with most damage or shifts at stake."
    )
    yield _at(bout, "decisive_invoke", "The invoke that changed it", text, measure)
