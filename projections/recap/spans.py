"""What several stretches add up to: their opening, what changed for each character, and what carries into next time."""

from collections import Counter
from collections.abc import Iterator, Sequence

from events.ids import FighterId
from projections.queries.recovery import cure
from projections.queries.roster import as_join
from projections.recap.chronicles import Chronicle
from projections.recap.model import Outlook, Wound
from projections.recap.voice import sentence, several, some, times
from projections.state import Fighter, State
from projections.timeline.differences import differences
from projections.words import counted, listed, quoted


def opening(told: Sequence[Chronicle], with_damage: bool = True) -> str:
    """A fight that nobody won is left out of the record."""
    fights = [each for each in told if each.episode.id]
    if not fights:
        return "There has been no encounter."
    party = {key: each.names[key] for each in fights for key in each.party}
    titles = some(quoted(each.episode.name) for each in fights)
    said = [f"{some(party.values()) or 'the table'} went through {several(len(fights), 'encounter')}: {titles}"]
    winners, going = Counter(each.episode.winner for each in fights), fights[-1].episode.open
    results = (("won", winners["players"]), ("lost", winners["opposition"]))
    if record := [f"{verb} {times(count)}" for verb, count in results if count]:
        said.append(f"the party {some(record)}{', and the last fight is still going' * going}")
    elif going:
        said.append(f"the {'last ' * (len(fights) > 1)}fight is still going")
    dealt: Counter[FighterId] = Counter()
    for each in fights:
        dealt.update(each.dealt)
    if dealt.total() and with_damage:
        said.append(
            f"In all the party dealt {dealt.total()} damage and took {sum(each.taken for each in told) or 'none'}"
        )
        best, most = dealt.most_common(1)[0]
        if len(party) > 1 and best in party:
            said.append(f"Nobody dealt more than {party[best]}, with {most}")
    return " ".join(map(sentence, said))


def next_time(told: Sequence[Chronicle], with_changes: bool) -> list[Outlook]:
    """Every player character, and the others met here who are still about and carry something."""
    if not told:
        return []
    last, found = told[-1], []
    for each, then in [*((each, last.end) for each in last.end.fighters.values()), *last.vanished]:
        filled = then.consequences(each.id)
        wounds = [
            Wound(slot, filled[slot].text, cure(then, filled[slot])) for slot in each.slot_table if slot in filled
        ]
        lingers = each.status != "taken_out" and (wounds or each.points) and any(each.id in one.met for one in told)
        if not each.nameless and (each.role == "pc" or (each.side == "players" and wounds) or lingers):
            changes = list(_changes(told, then, each)) if with_changes and each.role == "pc" else []
            found.append(Outlook(last.names[each.id], each.side, each.points, wounds, each.id, changes))
    return sorted(found, key=lambda each: each.side != "players")


def _changes(told: Sequence[Chronicle], end: State, fighter: Fighter) -> Iterator[str]:
    """Since the span began, or since a newcomer joined."""
    begin = told[0].begin
    if fighter.id not in begin.fighters:
        yield from ["joined the party"] * bool(begin.encounters and fighter.side == "players")
        begin = next((each.joined[fighter.id] for each in told if fighter.id in each.joined), begin)
    old = begin.fighters.get(fighter.id)
    if old is None:
        return
    if not (begin.sheet_hidden(old.id) or end.sheet_hidden(old.id)):
        yield from filter(None, [differences(as_join(begin, old), as_join(end, fighter))])
    had, has = begin.consequences(old.id), end.consequences(old.id)
    if healed := [quoted(each.text) for slot, each in had.items() if slot not in has and slot != "extreme"]:
        yield f"is rid of {listed(healed)}"


def ongoing(told: Sequence[Chronicle]) -> list[str]:
    if not told:
        return []
    state = told[-1].end
    aspects = [f"{quoted(each.text)} is still true." for each in state.aspects.values() if each.lasting]
    return aspects + [
        f"{quoted(each.name)}: " + (f"{counted(each.left, 'box', 'boxes')} to go." if each.left else "time is up.")
        for each in state.countdowns.values()
        if each.lasting
    ]
