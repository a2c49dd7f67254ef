"""Write an encounter's first few sentences, for someone who missed the game."""

from collections.abc import Iterable, Iterator

from events.values import Side
from projections.queries.turns import beaten_sides
from projections.recap.facts import Facts
from projections.recap.model import SCENE
from projections.recap.outcome import Outcome
from projections.recap.participants import Exit
from projections.recap.sentences import Priority, Sentence
from projections.recap.taken_consequences import TakenConsequence
from projections.recap.wording import Wording, sentence, short_list, spelled_count
from projections.words import quoted

WHOLE = ":whole"
_VERDICTS = {"players": "the party won", "opposition": "the party lost"}
_SCENE_VERDICTS = {
    "players": "the party came out ahead",
    "opposition": "the party got the worst of it",
    "neither": "Neither side came out ahead",
}


def sentence_id(facts: Facts, name: str) -> str:
    """Return the id of an opening sentence.

    How an encounter of several evenings went is another sentence than how its first evening went.
    """
    whole = facts.segment.crosses_sessions and name != "cast"
    return f"{facts.segment.first}:{name}{WHOLE if whole else ''}"


def opening(facts: Facts, outcome: Outcome) -> list[Sentence]:
    """Return who met whom and how it ended, which a short recap tells too, and then what it cost the party."""
    if facts.encounter is None:
        return []
    wording = Wording(facts)
    if facts.is_scene:
        result = {
            "cast": _who_met(wording),
            "result": iter([_SCENE_VERDICTS[outcome.winner]] if outcome.winner else []),
        }
    else:
        cast = _who_met(wording) if _began_in_peace(facts) else _who_fought(wording, outcome)
        result = {"cast": cast, "result": _ending(wording, outcome)}
    price = {"cost": _cost(wording), "wounds": party_consequences(wording, facts.consequences.of_the_fight)}
    return [
        Sentence(sentence_id(facts, name), text, priority=Priority.FRAME if name in result else None)
        for name, said in (result | price).items()
        if (text := " ".join(map(sentence, said)))
    ]


def _began_in_peace(facts: Facts) -> bool:
    return facts.parts[0].title == SCENE and not facts.segment.resumed


def _who_met(wording: Wording) -> Iterator[str]:
    """Yield whom the party met in a scene, if anyone."""
    facts = wording.facts
    cast = [*facts.participants.listed("players"), *facts.participants.listed("opposition")]
    party = [
        each
        for each in cast
        if each.side == "players" and (each.since == facts.segment.first or each.fighter in facts.joined)
    ]
    others = [each for each in cast if each not in party]
    if party and others and not facts.segment.resumed:
        again = all(
            each.fighter in facts.begin.fighters and facts.begin.fighters[each.fighter].encounter for each in others
        )
        who = "the party" if party[2:] else short_list(wording.introduced(party))
        yield f"{who} met {short_list(wording.introduced(others))}{' again' if again else ''}"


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
        verbs = ("fought on against", "still faced") if facts.segment.resumed else ("fought", "faced")
        verb = verbs[0] if across else verbs[1]
        yield f"{short_list(players)} {verb} {short_list(foes)}{wills}"
    elif facts.segment.resumed:
        return  # the other side was out already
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
    facts = wording.facts
    calm_ones = sum(each < outcome.exchanges for each in facts.calm_exchanges)
    length = spelled_count(outcome.exchanges - calm_ones, "exchange")
    if not (facts.participants.listed("players") or facts.participants.listed("opposition") or outcome.declared):
        return
    everyone = _exits(wording, outcome.exits)
    so_far = "Before that" if facts.broken_off else "So far"
    calm = not facts.last.in_conflict and facts.had_conflict
    if outcome.no_attacks and not (everyone or outcome.declared or facts.broken_off or facts.segment.resumed):
        yield "No blow has been struck yet" if facts.open and not calm else "It ended without a blow"
    elif facts.open:
        if facts.broken_off and beaten_sides(facts.last) and not outcome.unseen_foe:
            yield "the evening ended before the dust had settled"
        elif facts.last.in_conflict:
            state = "the evening ended in mid-fight" if facts.broken_off else "the fight is still going"
            yield f"{state}, in exchange {facts.exchanges}"
        if everyone:
            yield f"{so_far}, {everyone}"
    elif (_began_in_peace(facts) or not facts.had_conflict) and not (outcome.winner in _VERDICTS or outcome.declared):
        if everyone:
            yield f"In the fighting, {everyone}"
    elif outcome.winner in _VERDICTS:
        victors: Side = "players" if outcome.winner == "players" else "opposition"
        beaten, own = (
            _exits(wording, (each for each in outcome.exits if (each.side == victors) == won)) for won in (False, True)
        )
        when = f" in exchange {outcome.exchanges}" if facts.segment.resumed else f" in {length}"
        settled_earlier = facts.segment.resumed and not outcome.exits
        when = when if facts.had_conflict and not settled_earlier else ""  # blows in a scene have no exchanges
        start = "A fight broke out, and " if _began_in_peace(facts) else ""
        yield f"{start}{_VERDICTS[victors]}{when}" + (f": {beaten}" if beaten else "")
        if own:
            yield f"Along the way, {own}"
    elif outcome.winner or everyone:
        level = (
            " with neither side the winner" if outcome.declared else " with no clear winner" if outcome.winner else ""
        )
        yield f"{'the fighting' if calm else 'It'} ended after {length}{level}" + (f": {everyone}" if everyone else "")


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
        start = "By then it had" if facts.broken_off else "So far it has" if facts.open else "It"
        evening = " that evening" if facts.segment.resumed else ""
        yield f"{start} cost the party {short_list(costs) or 'nothing'}{evening}"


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
