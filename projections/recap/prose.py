"""Each exchange, told briefly: what mattered in its order, and the routine gathered at the end."""

from collections.abc import Iterator
from itertools import groupby
from typing import assert_never

from events.story.aspects import AspectRemoved
from events.story.harm import StressMarked
from events.story.notes import Narrated
from events.story.rolls import RollResolved
from events.story.shields import ShieldMarked, ShieldRecharged
from events.story.tasks import TaskBegun
from events.values import other_side
from projections.recap.account import Account, Beat
from projections.recap.attack_sentences import blow
from projections.recap.event_sentences import happening
from projections.recap.model import Passage, Section
from projections.recap.passing import AFTER
from projections.recap.roll_summaries import Bout
from projections.recap.voice import Voice, aspects, sentence, several, some
from projections.timeline.fallback import PLAIN_LINE, or_else
from projections.words import listed, quoted
from rules.dice import STYLE
from rules.skills import on_ladder

MOST_BLOWS = 6  # ordinary attacks told one by one in an exchange; the rest are summed up


def sections(account: Account) -> list[Section]:
    voice = Voice(account)
    titles = {number: f"Exchange {number}" for number in range(1, account.exchanges + 1)}
    titles[AFTER] = "Afterwards" if account.chapter else "Between fights"
    told = (Section(title, list(_passages(voice, account.beats.get(key, [])))) for key, title in titles.items())
    return [section for section in told if section.passages]


def _recharger(beat: Beat) -> str | None:
    events = beat.effects if isinstance(beat, Bout) else [beat]
    return next((each.fighter for each in events if isinstance(each, ShieldRecharged) and each.boxes), None)


def _ordinary(bout: Bout) -> bool:
    return bout.ended and not (bout.task or bout.consequences or bout.took_out or bout.turn)


def _passages(voice: Voice, beats: list[Beat]) -> Iterator[Passage]:
    beats = [beat for beat in beats if not (isinstance(beat, Bout) and beat.cancelled)]
    ordinary = [beat for beat in beats if isinstance(beat, Bout) and _ordinary(beat)]
    lesser = sorted(ordinary, key=lambda bout: -(bout.damage or 0))[MOST_BLOWS:]
    skipped = set(map(id, lesser))
    lines: list[Passage] = []
    for beat in beats:
        if isinstance(beat, Narrated):
            lines.append(Passage(beat.text, narration=True))
        elif id(beat) not in skipped and not _recharger(beat) and (text := tell(voice, beat)):
            lines.append(Passage(sentence(text)))
    # The routine closes the last paragraph, ahead of any narration that ends the exchange.
    end = max((index + 1 for index, line in enumerate(lines) if not line.narration), default=len(lines))
    lines[end:end] = [Passage(sentence(text)) for text in _routine(voice, beats, lesser)]
    for narration, run in groupby(lines, lambda line: line.narration):
        texts = [line.text for line in run]
        yield from (Passage(text, narration) for text in (texts if narration else [" ".join(texts)]))


def _routine(voice: Voice, beats: list[Beat], lesser: list[Bout]) -> Iterator[str]:
    if lesser:
        damage = sum(bout.damage or 0 for bout in lesser)
        yield f"{several(len(lesser), 'other attack')} {f'dealt {damage} more' if damage else 'came to nothing'}"
    if charged := [voice.name(who) for who in dict.fromkeys(map(_recharger, beats)) if who]:
        shields = "their shields" if len(charged) > 1 else "a shield"
        yield voice.pick(
            f"Along the way, {some(charged)} recharged {shields}",
            f"{some(charged)} found time to recharge {shields}",
            key="recharge",
        )


@or_else(PLAIN_LINE)
def tell(voice: Voice, beat: Beat) -> str | None:
    if not isinstance(beat, Bout):
        return happening(voice, beat)
    if beat.task is None:
        voice.attackers.add(beat.by)
        return blow(voice, beat)
    told = _task(voice, beat, beat.task)
    if told and (turn := beat.turn):
        told += f", {'thanks to' if turn.role == 'action' else 'foiled by'} {aspects(turn.invokes)}"
    if told and beat.result and beat.result.cost is not None:
        stress = sum(each.absorbed for each in beat.effects if isinstance(each, StressMarked | ShieldMarked))
        price = listed(
            filter(None, [beat.result.cost, *map(voice.wound, beat.consequences), f"{stress} stress" * bool(stress)])
        )
        told += f", at a price{f': {price}' if price else ''}"
    return told


def _task(voice: Voice, bout: Bout, task: TaskBegun) -> str | None:
    who, result = voice.name(task.by), bout.result
    text = quoted(task.text) if task.text else "something unseen"
    if result is None:
        return f"{voice.whose(task.by)} roll is still open"
    won = result.succeeded
    match task.task:
        case "advantage" if not task.new:
            return f"{who} {'built on' if won else 'tried in vain to use'} {text}"
        case "advantage" if result.outcome == "tie":
            return f"{who} tried for {text} and got a fleeting edge"
        case "advantage":
            verb = voice.pick("set up", "changed the fight with", key="edge") if won else "tried in vain to set up"
            return f"{who} {verb} {text}"
        case "overcome" if result.leg:
            return _leg(voice, bout, result)
        case "overcome" if gone := [each.text for each in bout.effects if isinstance(each, AspectRemoved)]:
            return f"{who} got rid of {quoted(gone[0])}"
        case "overcome" if task.place:
            return f"{who} {'broke through to' if won else 'could not reach'} {voice.name(task.place)}"
        case "overcome" if task.text:
            return f"{who} took on {text} and {'pulled it off' if won else 'fell short'}"
        case "overcome":
            obstacle = voice.name(task.opponent) if task.opponent else "an obstacle"
            return f"{who} {'got' if won else 'could not get'} past {obstacle}"
        case "repair":
            return f"{who} {'got' if won else 'could not get'} the blown shield working again"
        case "treatment":
            wound = "a wound" if task.place == task.by else f"{voice.whose(task.place)} wound"
            named = f" ({text})" * bool(task.text)  # its new name, or the one that it kept
            return f"{who} treated {wound}{named}" if won else f"{who} could not treat {wound}"
        case "roll" if task.text:
            return f"{who} rolled {on_ladder(result.shifts)} for {text}"
        case "roll" | "recharge":
            return None
        case _:
            assert_never(task.task)


def _leg(voice: Voice, bout: Bout, result: RollResolved) -> str:
    rival = bout.defender or bout.target
    ahead, behind = map(voice.name, (bout.by, rival) if result.shifts >= 0 else (rival, bout.by))
    leg = bout.leg
    where = f" in {quoted(leg.name)}" if leg else ""
    if not result.shifts:
        return f"{ahead} and {behind} were neck and neck{where}"
    if leg and leg.side and leg.won:
        score = f"{leg.score[leg.side]} to {leg.score[other_side(leg.side)]}"
        return f"{ahead} beat {behind} to win {quoted(leg.name)}, {score}"
    return f"{ahead} {'outstripped' if abs(result.shifts) >= STYLE else 'gained on'} {behind}{where}"
