"""The first few sentences, for someone who missed the game."""

from collections.abc import Iterable, Iterator

from events.values import Side
from projections.recap.account import Account
from projections.recap.cast import Fate
from projections.recap.outcome import Outcome
from projections.recap.voice import Voice, sentence, several, some
from projections.recap.wounds import Scar
from projections.words import quoted

_VERDICTS = {"players": "the party won in", "opposition": "the party lost in"}


def _said(*parts: Iterable[str]) -> str:
    return " ".join(sentence(each) for part in parts for each in part)


def result(account: Account, outcome: Outcome) -> str:
    """Who met whom, and how it ended."""
    voice = Voice(account)
    return _said(_who(voice, outcome), _ending(voice, outcome))


def cost(account: Account) -> str:
    voice = Voice(account)
    return _said(_cost(voice), scars(voice, account.wounds.of_the_fight))


def _who(voice: Voice, outcome: Outcome) -> Iterator[str]:
    account = voice.account
    players, foes = (
        voice.introduced(each for each in account.cast.listed(side) if not each.thing or side == "opposition")
        for side in ("players", "opposition")
    )
    foes += ["someone unseen"] * outcome.unseen_foe
    if players and foes:
        across = any(bout.is_blow and bout.by_side != bout.target_side and bout.by for bout in account.bouts)
        wills = " in a battle of wills" * bool(account.last.fight and account.last.fight.conflict == "mental")
        yield f"{some(players)} {'fought' if across else 'faced'} {some(foes)}{wills}"
    elif players or foes:
        yield f"{some(players or foes)} took the field, with nobody in sight on the other side"
    elif account.unseen_blows:
        yield "Nobody was in sight"
    else:
        yield "Nobody has joined this encounter yet" if account.open else "Nobody took part in this encounter"


def _fates(voice: Voice, fates: Iterable[Fate]) -> str:
    found = list(fates)
    told = (
        (some(voice.name(each.fighter) for each in found if each.status == status), verb)
        for status, verb in (("taken_out", "went down"), ("conceded", "conceded"), ("left", "left the field"))
    )
    return ", and ".join(f"{names} {verb}" for names, verb in told if names)


def _ending(voice: Voice, outcome: Outcome) -> Iterator[str]:
    account, length = voice.account, several(outcome.exchanges, "exchange")
    if not (account.cast.listed("players") or account.cast.listed("opposition") or outcome.declared):
        return
    everyone = _fates(voice, outcome.fates)
    if outcome.bloodless and not everyone and not outcome.declared:
        yield "No blow has been struck yet" if account.open else "It ended without a blow"
    elif account.open:
        yield f"the fight is still going, in exchange {account.exchanges}"
        yield from [f"So far, {everyone}"] * bool(everyone)
    elif outcome.winner in _VERDICTS:
        victors: Side = "players" if outcome.winner == "players" else "opposition"
        beaten, own = (
            _fates(voice, (each for each in outcome.fates if (each.side == victors) == won)) for won in (False, True)
        )
        yield f"{_VERDICTS[victors]} {length}" + f": {beaten}" * bool(beaten)
        yield from [f"Along the way, {own}"] * bool(own)
    elif outcome.winner or everyone:
        level = " with neither side the winner" if outcome.declared else " with no clear winner" * bool(outcome.winner)
        yield f"It ended after {length}{level}" + f": {everyone}" * bool(everyone)


def _cost(voice: Voice) -> Iterator[str]:
    account = voice.account
    taken = sum(bout.damage or 0 for bout in account.bouts if bout.exchange and bout.target_side == "players")
    spent = sum(each.spent for each in account.purse.payments if each.exchange and each.side == "players")
    costs = [f"{taken} damage"] * bool(taken) + [several(spent, "fate point")] * (spent > 0)
    hurt = [
        *(each.side for each in account.wounds.by_aspect.values()),
        *(each.side for each in account.cast.fates.values()),
    ]
    fought = any(bout.is_blow and bout.exchange for bout in account.bouts) and account.cast.listed("players")
    if costs or (fought and "players" not in hurt):
        yield f"{'So far it has' if account.open else 'It'} cost the party {some(costs) or 'nothing'}"


def scars(voice: Voice, wounds: Iterable[Scar]) -> Iterator[str]:
    """The party's."""
    found: dict[str, list[str]] = {}
    for each in wounds:
        if each.side == "players":
            found.setdefault(voice.name(each.fighter), []).append(quoted(each.text))
    verb = "ended up with" if voice.account.open else "came away with"
    if found:
        yield "; ".join(
            f"{name} {'with' if index else verb} {some(own)}" for index, (name, own) in enumerate(found.items())
        )
