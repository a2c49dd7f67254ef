"""An attack in one sentence."""

from events.story.attacks import HitDeclared
from events.story.shields import ShieldMarked
from projections.recap.roll_summaries import Bout
from projections.recap.voice import Voice, aspects, sentence, the
from projections.words import listed
from rules.slots import SLOTS

HEAVY = 5  # damage that earns a stronger verb


def blow(voice: Voice, bout: Bout) -> str:
    told = _blow(voice, bout)
    if bout.stepped_in is None:
        failed = _for_another(bout) and bout.damage is not None
        return (
            f"{voice.name(bout.defender)} tried to cover {voice.name(bout.target)}. {sentence(told)}"
            if failed
            else told
        )
    return f"{voice.name(bout.target)} stepped in front of {voice.name(bout.stepped_in.spared)}. {sentence(told)}"


def _for_another(bout: Bout) -> bool:
    return bout.defender not in (None, bout.target)


def _blow(voice: Voice, bout: Bout) -> str:
    by, target = voice.name(bout.by), voice.name(bout.target)
    if bout.damage is None and not bout.ended:
        return f"{voice.whose(bout.by)} attack on {target} is still in the air"
    if bout.damage is None:
        return _miss(voice, bout, by, target)
    if bout.damage == 0:
        if bout.worked and bout.worked.force:
            return voice.pick(
                f"{by} landed a hit on {target}, who shrugged it off",
                f"{voice.whose(bout.by)} attack glanced off {target}",
                key="harmless",
            )
        return f"{by} had {target} off balance, but did no harm"
    if bout.fallen:
        return _helped(bout, _thinned(voice, bout, by if bout.by else "a blow", target))
    return _helped(bout, _hit(voice, bout, by, target) + _aftermath(voice, bout, target))


def _helped(bout: Bout, told: str) -> str:
    if turn := bout.turn:
        return f"With {aspects(turn.invokes)} turning a miss into a hit, {told}"
    invokes = bout.helping("action")
    return f"Making the most of {aspects(invokes)}, {told}" if invokes else told


def _miss(voice: Voice, bout: Bout, by: str, target: str) -> str:
    turn = bout.turn
    if _for_another(bout):
        thanks = f", thanks to {aspects(turn.invokes)}" if turn else ""
        return f"{voice.name(bout.defender)} kept {by} off {target}{thanks}"
    if turn:
        pressed = f"pressed {aspects(bout.helping('action'))} and " if bout.helping("action") else ""
        return f"{by} {pressed}nearly had {target}, who got clear thanks to {aspects(turn.invokes)}"
    if bout.mental:
        return voice.pick(f"{by} failed to rattle {target}", f"{target} stood firm against {by}", key="unmoved")
    if bout.result and bout.result.shifts == -1:
        return voice.pick(f"{by} just missed {target}", f"{by} came within an inch of {target}", key="near")
    return voice.pick(
        f"{by} went for {target} and missed",
        f"{target} turned aside {voice.whose(bout.by)} attack",
        f"{voice.whose(bout.by)} attack on {target} went wide",
        key="miss",
    )


def _armed(voice: Voice, bout: Bout) -> str:
    """A weapon is named when it first draws blood."""
    fresh = bout.weapon and voice.first_time(f"weapon {bout.by} {bout.weapon}")
    return f" with {the(bout.weapon)}" if fresh else ""


def _thinned(voice: Voice, bout: Bout, by: str, target: str) -> str:
    armed = _armed(voice, bout)
    fallen = voice.some_of(bout.fallen, bout.target)
    if not bout.took_out:
        verb = voice.pick("dropped", "cut down", "felled", key="thin")
        return f"{by} {verb} {fallen} of {target}{armed}"
    if not bout.thinned:
        return f"{by} {'took out' if bout.members == 1 else 'swept away'} {target}{armed}"
    last = "the last" if bout.fallen == 1 else f"the last {fallen}"
    return f"{by} finished off {last} of {target}{armed}"


def _hit(voice: Voice, bout: Bout, by: str, target: str) -> str:
    damage = bout.damage or 0
    if bout.by is None:
        return voice.pick(
            f"a {'shock' if bout.mental else 'blow'} dealt {damage} damage to {target}",
            f"{damage} {'mental ' * bout.mental}damage came {voice.whose(bout.target)} way",
            f"{target} took a hit of {damage}",
            key="sourceless",
        )
    if bout.mental:
        return f"{by} {voice.pick('shook', 'rattled', 'got through to', key='mental')} {target} for {damage}"
    if isinstance(bout.opening, HitDeclared):
        return f"{by} dealt {damage} damage to {target}"
    if damage >= HEAVY:
        verb = voice.pick("tore into", "hammered", "laid into", "rocked", key="heavy")
    else:
        verb = "grazed" if damage == 1 else voice.pick("hit", "caught", "struck", key="light")
    unit = " damage" * voice.first_time("damage")
    return f"{by} {verb} {target}{_armed(voice, bout)} for {damage}{unit}"


def _aftermath(voice: Voice, bout: Bout, target: str) -> str:
    if not bout.ended:
        return ", which has yet to be absorbed"
    if bout.took_out:
        return voice.pick(", a knockout", f", putting {target} out of the fight", key="out")
    parts = [
        f"{'blowing the shield' if each.slot == 'shield' else 'breaking through the armor'} ({voice.wound(each)})"
        for each in bout.consequences
        if each.slot in ("shield", "armor")
    ]
    if wounds := [each for each in bout.consequences if each.slot not in ("shield", "armor")]:
        named = listed(f"the {_sort(each.slot)} {voice.wound(each)}" for each in wounds)
        parts.append(f"{voice.pick('inflicting', 'leaving', key='wound')} {named}")
    if parts:
        return f", {listed(parts)}"
    if bout.shielded == bout.damage:
        return voice.pick(", but the shield held", ", all of it on the shield", ", and the shield took it", key="held")
    if any(isinstance(event, ShieldMarked) for event in bout.effects):
        return ", more than the shield could hold"
    return ", past the shield" if bout.had_shield and not bout.mental else ""


def _sort(slot: str) -> str:
    return f"{SLOTS[slot].label} consequence" if slot in SLOTS else "condition"
