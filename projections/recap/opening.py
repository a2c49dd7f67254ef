"""The first few sentences, for someone who missed the game, and what carries into next time."""

from collections.abc import Iterator, Sequence

from events.ids import UNSEEN
from events.story.harm import ConsequenceTaken
from events.values import Side
from projections.queries.recovery import cure
from projections.recap.account import Account
from projections.recap.model import Outlook, Tally, Wound
from projections.recap.voice import Voice, sentence, several, some, times
from projections.words import quoted


def of_encounter(account: Account, tallies: list[Tally]) -> str:
    voice = Voice(account)
    return " ".join(map(sentence, (*_who(voice), *_ending(voice), *_cost(voice, tallies))))


def _who(voice: Voice) -> Iterator[str]:
    account = voice.account
    players, foes = (
        [voice.introduced(key) for key, each in account.cast.items() if each.side == side]
        for side in ("players", "opposition")
    )
    if any(bout.by == UNSEEN for bout in account.bouts):
        foes.append("someone unseen")
    if players and foes:
        wills = " in a battle of wills" * bool(account.last.fight and account.last.fight.conflict == "mental")
        yield f"{some(players)} {'fought' if account.bouts else 'faced'} {some(foes)}{wills}"
    elif players or foes:
        yield f"{some(players or foes)} took the field, with nobody in sight on the other side"
    else:
        yield "Nobody has joined this encounter yet" if account.open else "Nobody took part in this encounter"


def _ending(voice: Voice) -> Iterator[str]:
    account = voice.account
    if not account.cast:
        return
    fates = [
        f"{names} {verb}"
        for status, verb in (("taken_out", "went down"), ("conceded", "conceded"))
        if (names := some(voice.name(key) for key, each in account.cast.items() if each.status == status))
    ]
    how, length = f": {', and '.join(fates)}" if fates else "", several(account.exchanges, "exchange")
    if not account.bouts and not fates:
        yield "No blow has been struck yet" if account.open else "It ended without a blow"
    elif account.open:
        yield f"the fight is still going, in exchange {account.exchanges}{how.replace(': ', '. So far, ', 1)}"
    elif account.winner:
        yield f"the party {'won' if account.winner == 'players' else 'lost'} in {length}{how}"
    else:
        yield f"It ended after {length} with no clear winner{how}"


def _cost(voice: Voice, tallies: list[Tally]) -> Iterator[str]:
    account = voice.account
    party = [each for each in tallies if each.side == "players"]
    if not party or not account.bouts:
        return
    taken, spent = sum(each.taken for each in party), sum(each.points_spent for each in party)
    costs = [f"{taken} damage"] * bool(taken) + [several(spent, "fate point")] * bool(spent)
    so_far = "So far it has" if account.open else "It"
    yield f"{so_far} cost the party {some(costs) or 'nothing'}"
    held = account.end.aspects
    fresh = [e for e in account.events if isinstance(e, ConsequenceTaken) and not e.carried and e.aspect in held]
    wounds = {
        each.id: some(quoted(held[wound.aspect].text) for wound in fresh if wound.fighter == each.id) for each in party
    }
    hurt = [(voice.name(key), text) for key, text in wounds.items() if text]
    if hurt:
        verb = "ended up with" if account.open else "came away with"
        yield "; ".join(f"{name} {'with' if index else verb} {text}" for index, (name, text) in enumerate(hurt))


def of_span(accounts: Sequence[Account], tallies: list[Tally]) -> str:
    """For a game session or the campaign."""
    fights = [account for account in accounts if account.chapter]
    if not fights:
        return "There has been no encounter."
    party = [each for each in tallies if each.side == "players"]
    names = some(quoted(account.chapter.name) for account in fights if account.chapter)
    said = [f"{some(each.name for each in party) or 'the table'} saw {several(len(fights), 'encounter')}: {names}"]
    closed = [account.winner for account in fights if not account.open]
    results: tuple[tuple[str, Side | None], ...] = (("won", "players"), ("lost", "opposition"), ("broke off", None))
    if record := [f"{verb} {times(closed.count(side))}" for verb, side in results if side in closed]:
        said.append(f"the party {some(record)}{', and the last fight is still going' * fights[-1].open}")
    else:
        said.append("the fight is still going")
    if party and (best := max(party, key=lambda each: each.dealt)).dealt:
        dealt, taken = sum(each.dealt for each in party), sum(each.taken for each in party)
        said.append(f"In all the party dealt {dealt} damage and took {taken or 'none'}")
        if len(party) > 1:
            said.append(f"Nobody dealt more than {best.name}, with {best.dealt}")
    return " ".join(map(sentence, said))


def next_time(accounts: Sequence[Account]) -> list[Outlook]:
    """Every player fighter, and the foes met here who are still about and carry something."""
    if not accounts:
        return []
    state, lens = accounts[-1].end, accounts[-1].lens
    met = {key for account in accounts for key in account.cast}
    found = []
    for each, then in [*((each, state) for each in state.fighters.values()), *accounts[-1].vanished]:
        filled = then.consequences(each.id)
        wounds = [
            Wound(slot, filled[slot].text, cure(then, filled[slot])) for slot in each.slot_table if slot in filled
        ]
        lingers = each.id in met and each.status != "taken_out" and (wounds or each.points)
        if not each.nameless and (each.role == "pc" or (each.side == "players" and wounds) or lingers):
            found.append(Outlook(lens.name(each.id), each.side, each.points, wounds))
    return sorted(found, key=lambda each: each.side != "players")
