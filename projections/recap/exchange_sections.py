"""Write a section for each exchange: what mattered in order, and then the routine rolls summed up."""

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
from projections.recap.action_context import OUTSIDE_FIGHT
from projections.recap.attack_sentences import attack_sentence
from projections.recap.event_sentences import event_sentence
from projections.recap.facts import Entry, Facts
from projections.recap.model import Passage, Section
from projections.recap.roll_summaries import RollSummary
from projections.recap.wording import Wording, invoked_aspects, sentence, short_list, spelled_count
from projections.timeline.fallback import FALLBACK_LINE, with_fallback
from projections.words import listed, quoted
from rules.dice import STYLE
from rules.skills import on_ladder

MAX_ATTACKS = 6  # ordinary attacks told one by one in an exchange; the rest are summed up


def sections(facts: Facts) -> list[Section]:
    wording = Wording(facts)
    titles = {number: f"Exchange {number}" for number in range(1, facts.exchanges + 1)}
    titles[OUTSIDE_FIGHT] = "Afterwards" if facts.encounter else "Between fights"
    told = (Section(title, list(_passages(wording, facts.entries.get(key, [])))) for key, title in titles.items())
    return [section for section in told if section.passages]


def _recharger(entry: Entry) -> str | None:
    events = entry.effects if isinstance(entry, RollSummary) else [entry]
    return next((each.fighter for each in events if isinstance(each, ShieldRecharged) and each.boxes), None)


def _is_routine(roll: RollSummary) -> bool:
    return roll.ended and not (roll.task or roll.consequences or roll.took_out or roll.reversal)


def _passages(wording: Wording, entries: list[Entry]) -> Iterator[Passage]:
    entries = [entry for entry in entries if not (isinstance(entry, RollSummary) and entry.cancelled)]
    ordinary = [entry for entry in entries if isinstance(entry, RollSummary) and _is_routine(entry)]
    lesser = sorted(ordinary, key=lambda roll: -(roll.damage or 0))[MAX_ATTACKS:]
    skipped = set(map(id, lesser))
    lines: list[Passage] = []
    for entry in entries:
        if isinstance(entry, Narrated):
            lines.append(Passage(wording.facts.narration[entry.note], narration=True))
        elif id(entry) not in skipped and not _recharger(entry) and (text := describe(wording, entry)):
            lines.append(Passage(sentence(text)))
    # The routine closes the last paragraph, ahead of any narration that ends the exchange.
    end = max((index + 1 for index, line in enumerate(lines) if not line.narration), default=len(lines))
    lines[end:end] = [Passage(sentence(text)) for text in _routine_summary(wording, entries, lesser)]
    for narration, run in groupby(lines, lambda line: line.narration):
        texts = [line.text for line in run]
        yield from (Passage(text, narration) for text in (texts if narration else [" ".join(texts)]))


def _routine_summary(wording: Wording, entries: list[Entry], lesser: list[RollSummary]) -> Iterator[str]:
    if lesser:
        damage = sum(roll.damage or 0 for roll in lesser)
        yield f"{spelled_count(len(lesser), 'other attack')} {f'dealt {damage} more' if damage else 'came to nothing'}"
    if charged := [wording.name(who) for who in dict.fromkeys(map(_recharger, entries)) if who]:
        shields = "their shields" if len(charged) > 1 else "a shield"
        yield wording.pick(
            f"Along the way, {short_list(charged)} recharged {shields}",
            f"{short_list(charged)} found time to recharge {shields}",
            key="recharge",
        )


@with_fallback(FALLBACK_LINE)
def describe(wording: Wording, entry: Entry) -> str | None:
    if not isinstance(entry, RollSummary):
        return event_sentence(wording, entry)
    if entry.task is None:
        wording.attackers.add(entry.by)
        return attack_sentence(wording, entry)
    told = _task(wording, entry, entry.task)
    if told and (reversal := entry.reversal):
        told += f", {'thanks to' if reversal.role == 'action' else 'foiled by'} {invoked_aspects(reversal.invokes)}"
    if told and entry.result and entry.result.cost is not None:
        stress = sum(each.absorbed for each in entry.effects if isinstance(each, StressMarked | ShieldMarked))
        costs = [entry.result.cost, *map(wording.consequence, entry.consequences), f"{stress} stress" if stress else ""]
        price = listed(filter(None, costs))
        told += f", at a price{f': {price}' if price else ''}"
    return told


def _task(wording: Wording, roll: RollSummary, task: TaskBegun) -> str | None:
    who, result = wording.name(task.by), roll.result
    text = quoted(task.text) if task.text else "something unseen"
    if result is None:
        return f"{wording.possessive(task.by)} roll is still open"
    won = result.succeeded
    match task.task:
        case "advantage" if not task.new:
            return f"{who} {'built on' if won else 'tried in vain to use'} {text}"
        case "advantage" if result.outcome == "tie":
            return f"{who} tried for {text} and got a fleeting edge"
        case "advantage":
            verb = wording.pick("set up", "changed the fight with", key="edge") if won else "tried in vain to set up"
            return f"{who} {verb} {text}"
        case "overcome" if result.leg:
            return _contest_leg(wording, roll, result)
        case "overcome" if gone := [each.text for each in roll.effects if isinstance(each, AspectRemoved)]:
            return f"{who} got rid of {quoted(gone[0])}"
        case "overcome" if task.place:
            return f"{who} {'broke through to' if won else 'could not reach'} {wording.name(task.place)}"
        case "overcome" if task.text:
            return f"{who} took on {text} and {'pulled it off' if won else 'fell short'}"
        case "overcome":
            obstacle = wording.name(task.opponent) if task.opponent else "an obstacle"
            return f"{who} {'got' if won else 'could not get'} past {obstacle}"
        case "repair":
            return f"{who} {'got' if won else 'could not get'} the blown shield working again"
        case "treatment":
            wound = "a wound" if task.place == task.by else f"{wording.possessive(task.place)} wound"
            named = f" ({text})" if task.text else ""  # its new name, or the one that it kept
            return f"{who} treated {wound}{named}" if won else f"{who} could not treat {wound}"
        case "roll" if task.text:
            return f"{who} rolled {on_ladder(result.shifts)} for {text}"
        case "roll" | "recharge":
            return None
        case _:
            assert_never(task.task)


def _contest_leg(wording: Wording, roll: RollSummary, result: RollResolved) -> str:
    rival = roll.defender or roll.target
    ahead, behind = map(wording.name, (roll.by, rival) if result.shifts >= 0 else (rival, roll.by))
    leg = roll.leg
    where = f" in {quoted(leg.name)}" if leg else ""
    if not result.shifts:
        return f"{ahead} and {behind} were neck and neck{where}"
    if leg and leg.side and leg.won:
        score = f"{leg.score[leg.side]} to {leg.score[other_side(leg.side)]}"
        return f"{ahead} beat {behind} to win {quoted(leg.name)}, {score}"
    return f"{ahead} {'outstripped' if abs(result.shifts) >= STYLE else 'gained on'} {behind}{where}"
