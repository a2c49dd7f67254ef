"""Write an encounter's first few sentences, for someone who missed the game."""

from collections.abc import Iterable, Iterator

from events.values import Side
from projections.recap.facts import Facts
from projections.recap.outcome import Outcome
from projections.recap.participants import Exit
from projections.recap.taken_consequences import TakenConsequence
from projections.recap.wording import Wording, sentence, short_list, spelled_count
from projections.words import quoted

_VERDICTS = {"players": "the party won in", "opposition": "the party lost in"}


def _paragraph(*parts: Iterable[str]) -> str:
    return " ".join(sentence(each) for part in parts for each in part)


def result(facts: Facts, outcome: Outcome) -> str:
    """Return who met whom, and how it ended."""
    wording = Wording(facts)
    return _paragraph(_who_fought(wording, outcome), _ending(wording, outcome))


def cost(facts: Facts) -> str:
    """Return what the fight cost the party in damage, fate points and consequences."""
    wording = Wording(facts)
    return _paragraph(_cost(wording), party_consequences(wording, facts.consequences.of_the_fight))


def _who_fought(wording: Wording, outcome: Outcome) -> Iterator[str]:
    facts = wording.facts
    players, foes = (
        wording.introduced(
            each for each in facts.participants.listed(side) if not each.is_object or side == "opposition"
        )
        for side in ("players", "opposition")
    )
    if outcome.unseen_foe:
        foes.append("someone unseen")
    if players and foes:
        across = any(roll.is_attack and roll.by_side != roll.target_side and roll.by for roll in facts.roll_summaries)
        wills = " in a battle of wills" if facts.last.fight and facts.last.fight.conflict == "mental" else ""
        yield f"{short_list(players)} {'fought' if across else 'faced'} {short_list(foes)}{wills}"
    elif players or foes:
        yield f"{short_list(players or foes)} took the field, with nobody in sight on the other side"
    elif facts.unseen_attacks:
        yield "Nobody was in sight"
    else:
        yield "Nobody has joined this encounter yet" if facts.open else "Nobody took part in this encounter"


def _exits(wording: Wording, exits: Iterable[Exit]) -> str:
    found = list(exits)
    told = (
        (short_list(wording.name(each.fighter) for each in found if each.status == status), verb)
        for status, verb in (("taken_out", "went down"), ("conceded", "conceded"), ("left", "left the field"))
    )
    return ", and ".join(f"{names} {verb}" for names, verb in told if names)


def _ending(wording: Wording, outcome: Outcome) -> Iterator[str]:
    facts, length = wording.facts, spelled_count(outcome.exchanges, "exchange")
    if not (facts.participants.listed("players") or facts.participants.listed("opposition") or outcome.declared):
        return
    everyone = _exits(wording, outcome.exits)
    if outcome.no_attacks and not everyone and not outcome.declared:
        yield "No blow has been struck yet" if facts.open else "It ended without a blow"
    elif facts.open:
        yield f"the fight is still going, in exchange {facts.exchanges}"
        if everyone:
            yield f"So far, {everyone}"
    elif outcome.winner in _VERDICTS:
        victors: Side = "players" if outcome.winner == "players" else "opposition"
        beaten, own = (
            _exits(wording, (each for each in outcome.exits if (each.side == victors) == won)) for won in (False, True)
        )
        yield f"{_VERDICTS[victors]} {length}" + (f": {beaten}" if beaten else "")
        if own:
            yield f"Along the way, {own}"
    elif outcome.winner or everyone:
        level = (
            " with neither side the winner" if outcome.declared else " with no clear winner" if outcome.winner else ""
        )
        yield f"It ended after {length}{level}" + (f": {everyone}" if everyone else "")


def _cost(wording: Wording) -> Iterator[str]:
    facts = wording.facts
    taken = sum(roll.damage or 0 for roll in facts.roll_summaries if roll.exchange and roll.target_side == "players")
    spent = sum(each.spent for each in facts.fate_points.payments if each.exchange and each.side == "players")
    costs = [f"{taken} damage"] if taken else []
    if spent > 0:
        costs.append(spelled_count(spent, "fate point"))
    hurt = [
        *(each.side for each in facts.consequences.by_aspect.values()),
        *(each.side for each in facts.participants.exits.values()),
    ]
    fought = any(roll.is_attack and roll.exchange for roll in facts.roll_summaries) and facts.participants.listed(
        "players"
    )
    if costs or (fought and "players" not in hurt):
        yield f"{'So far it has' if facts.open else 'It'} cost the party {short_list(costs) or 'nothing'}"


def party_consequences(wording: Wording, wounds: Iterable[TakenConsequence]) -> Iterator[str]:
    """Yield a sentence on the party's consequences, if it took any."""
    found: dict[str, list[str]] = {}
    for each in wounds:
        if each.side == "players":
            found.setdefault(wording.name(each.fighter), []).append(quoted(each.text))
    verb = "ended up with" if wording.facts.open else "came away with"
    if found:
        yield "; ".join(
            f"{name} {'with' if index else verb} {short_list(own)}" for index, (name, own) in enumerate(found.items())
        )
