"""Describe an attack in one sentence."""

from events.ids import opener
from events.story.attacks import HitDeclared
from events.story.shields import ShieldMarked
from events.story.weapons import WeaponUsed
from projections.recap.roll_summaries import RollSummary
from projections.recap.wording import Wording, invoked_aspects, sentence, with_article
from projections.words import listed
from rules.slots import SLOTS

HEAVY_DAMAGE = 5  # damage that earns a stronger verb
_GEAR_DAMAGE = {"shield": "blowing the shield", "armor": "breaking through the armor"}


def attack_sentence(wording: Wording, roll: RollSummary) -> str:
    told = _attack(wording, roll)
    if roll.stepped_in is None:
        failed = _defended_by_another(roll) and roll.damage is not None
        return (
            f"{wording.name(roll.defender)} tried to cover {wording.name(roll.target)}. {sentence(told)}"
            if failed
            else told
        )
    return f"{wording.name(roll.target)} stepped in front of {wording.name(roll.stepped_in.spared)}. {sentence(told)}"


def _defended_by_another(roll: RollSummary) -> bool:
    return roll.defender not in (None, roll.target)


def _attack(wording: Wording, roll: RollSummary) -> str:
    by, target = wording.name(roll.by), wording.name(roll.target)
    if roll.no_share:
        return f"{by} had nothing left for {target}"
    if roll.damage is None and not roll.ended:
        return f"{wording.possessive(roll.by)} attack on {target} is still in the air"
    if roll.damage is None:
        return _miss(wording, roll, by, target)
    if roll.damage == 0:
        if roll.worked and roll.worked.force:
            return wording.pick(
                f"{by} landed a hit on {target}, who shrugged it off",
                f"{wording.possessive(roll.by)} attack glanced off {target}",
                key="harmless",
            )
        return f"{by} had {target} off balance, but did no harm"
    if roll.fallen:
        return _with_invokes(roll, _hit_on_mob(wording, roll, by if roll.by else "a blow", target))
    return _with_invokes(roll, _hit(wording, roll, by, target) + _aftermath(wording, roll, target))


def _with_invokes(roll: RollSummary, told: str) -> str:
    if reversal := roll.reversal:
        return f"With {invoked_aspects(reversal.invokes)} turning a miss into a hit, {told}"
    invokes = roll.helpful_invokes("action")
    return f"Making the most of {invoked_aspects(invokes)}, {told}" if invokes else told


def _miss(wording: Wording, roll: RollSummary, by: str, target: str) -> str:
    reversal = roll.reversal
    if _defended_by_another(roll):
        thanks = f", thanks to {invoked_aspects(reversal.invokes)}" if reversal else ""
        return f"{wording.name(roll.defender)} kept {by} off {target}{thanks}"
    if reversal:
        pressed = (
            f"pressed {invoked_aspects(roll.helpful_invokes('action'))} and " if roll.helpful_invokes("action") else ""
        )
        return f"{by} {pressed}nearly had {target}, who got clear thanks to {invoked_aspects(reversal.invokes)}"
    if roll.mental:
        return wording.pick(f"{by} failed to rattle {target}", f"{target} stood firm against {by}", key="unmoved")
    if roll.result and roll.result.shifts == -1:
        return wording.pick(f"{by} just missed {target}", f"{by} came within an inch of {target}", key="near")
    return wording.pick(
        f"{by} went for {target} and missed",
        f"{target} turned aside {wording.possessive(roll.by)} attack",
        f"{wording.possessive(roll.by)} attack on {target} went wide",
        key="miss",
    )


def _weapon_phrase(wording: Wording, roll: RollSummary) -> str:
    """Return the phrase that names the weapon, the first time that it does damage, and when it runs out."""
    if any(isinstance(each, WeaponUsed) and not each.left for each in roll.effects) and roll.weapon:
        return (
            f" with {with_article(roll.weapon)} (its last use)"
            if wording.first_time(f"last {opener(roll.opening.roll)}")
            else ""
        )
    fresh = roll.weapon and wording.first_time(f"weapon {roll.by} {roll.weapon}")
    return f" with {with_article(roll.weapon)}" if fresh else ""


def _hit_on_mob(wording: Wording, roll: RollSummary, by: str, target: str) -> str:
    armed = _weapon_phrase(wording, roll)
    fallen = wording.some_of(roll.fallen, roll.target)
    if not roll.took_out:
        verb = wording.pick("dropped", "cut down", "felled", key="thin")
        return f"{by} {verb} {fallen} of {target}{armed}"
    if not roll.mob_had_losses:
        return f"{by} {'took out' if roll.members == 1 else 'swept away'} {target}{armed}"
    last = "the last" if roll.fallen == 1 else f"the last {fallen}"
    return f"{by} finished off {last} of {target}{armed}"


def _hit(wording: Wording, roll: RollSummary, by: str, target: str) -> str:
    damage = roll.damage or 0
    if roll.by is None:
        return wording.pick(
            f"a {'shock' if roll.mental else 'blow'} dealt {damage} damage to {target}",
            f"{damage} {'mental ' if roll.mental else ''}damage came {wording.possessive(roll.target)} way",
            f"{target} took a hit of {damage}",
            key="sourceless",
        )
    if roll.mental:
        return f"{by} {wording.pick('shook', 'rattled', 'got through to', key='mental')} {target} for {damage}"
    if isinstance(roll.opening, HitDeclared):
        return f"{by} dealt {damage} damage to {target}"
    if damage >= HEAVY_DAMAGE:
        verb = wording.pick("tore into", "hammered", "laid into", "rocked", key="heavy")
    else:
        verb = "grazed" if damage == 1 else wording.pick("hit", "caught", "struck", key="light")
    unit = " damage" if wording.first_time("damage") else ""
    return f"{by} {verb} {target}{_weapon_phrase(wording, roll)} for {damage}{unit}"


def _aftermath(wording: Wording, roll: RollSummary, target: str) -> str:
    if not roll.ended:
        return ", which has yet to be absorbed"
    if roll.took_out:
        return wording.pick(", a knockout", f", putting {target} out of the fight", key="out")
    parts = [
        f"{_GEAR_DAMAGE[each.slot]} ({wording.consequence(each)})"
        for each in roll.consequences
        if each.slot in _GEAR_DAMAGE
    ]
    if wounds := [each for each in roll.consequences if each.slot not in _GEAR_DAMAGE]:
        named = listed(f"the {_slot_noun(each.slot)} {wording.consequence(each)}" for each in wounds)
        parts.append(f"{wording.pick('inflicting', 'leaving', key='wound')} {named}")
    if parts:
        return f", {listed(parts)}"
    if roll.shielded == roll.damage:
        return wording.pick(
            ", but the shield held", ", all of it on the shield", ", and the shield took it", key="held"
        )
    if any(isinstance(event, ShieldMarked) for event in roll.effects):
        return ", more than the shield could hold"
    return ", past the shield" if roll.had_shield and not roll.mental else ""


def _slot_noun(slot: str) -> str:
    return f"{SLOTS[slot].label} consequence" if slot in SLOTS else "condition"
