"""What differs between two sheets, each in a few words."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from events.commands.roster import Join
from events.values import Armor, Condition, Sheet, Stunt, Weapon
from projections.queries.stunts import effects, limit_of
from projections.words import listed, quoted
from rules.skills import signed
from rules.slots import slot_label
from rules.stress import STANDARD_TRACKS

Named = TypeVar("Named", Stunt, Weapon)

_MOST = 12


def differences(old: Sheet | Join, new: Sheet | Join) -> str:
    found = list(_each(old, new))
    more = [f"and {len(found) - _MOST} more"] * (len(found) > _MOST)
    return "; ".join([*found[:_MOST], *more])


def _each(old: Sheet | Join, new: Sheet | Join) -> Iterator[str]:
    for name in sorted(old.skills | new.skills):
        was, now = old.skills.get(name), new.skills.get(name)
        if now is None:
            yield f"no more {name}"
        elif was != now:
            yield f"new skill {name} {signed(now)}" if was is None else f"{name} {signed(was)} to {signed(now)}"
    if isinstance(old, Join) and isinstance(new, Join):
        yield from (f"no more {quoted(each)}" for each in old.aspects if each not in new.aspects)
        yield from (f"new aspect {quoted(each)}" for each in new.aspects if each not in old.aspects)
    yield from _things("stunt", old.stunts, new.stunts, _stunt)
    yield from _things("weapon", old.weapons, new.weapons, weapon_text)
    yield from _changed("armor", armor_text(old.armor), armor_text(new.armor))
    yield from _changed("shield", old.shield, new.shield)
    yield from _changed("refresh", old.refresh or None, new.refresh or None)
    for name in STANDARD_TRACKS:
        was, now = (getattr(each.boxes, name, None) for each in (old, new))
        yield from _changed(f"{name} boxes", was, now, absent="the usual")
    for name in sorted(old.tracks | new.tracks):
        yield from _changed(f"{name} boxes", old.tracks.get(name), new.tracks.get(name))
    if old.slots != new.slots:
        yield "the usual slots" if new.slots is None else f"slots: {listed(map(_slot, new.slots)) or 'none'}"
    if old.notes != new.notes:
        yield "new notes" if new.notes else "no more notes"


def _changed(what: str, was: object, now: object, absent: str = "none") -> Iterator[str]:
    if was != now:
        yield f"{what} from {absent if was is None else was} to {absent if now is None else now}"


def _things(noun: str, old: Iterable[Named], new: Iterable[Named], text: Callable[[Named], str]) -> Iterator[str]:
    had, has = ({each.name: each for each in things} for things in (old, new))
    yield from (f"no more {name}" for name in had if name not in has)
    for name, thing in has.items():
        if name not in had:
            yield f"new {noun} {name} ({text(thing)})"
        elif text(thing) != text(had[name]):
            yield f"{name} from {text(had[name])} to {text(thing)}"
        elif thing != had[name]:
            yield f"new wording for {name}"


def _stunt(stunt: Stunt) -> str:
    return ", ".join(filter(None, [*effects(stunt), limit_of(stunt)])) or "no bonus"


def weapon_text(weapon: Weapon) -> str:
    return (
        f"rating {weapon.rating}"
        + f", {weapon.piercing} piercing" * bool(weapon.piercing)
        + f" with {weapon.skill}" * bool(weapon.skill)
    )


def armor_text(armor: Armor | None) -> str | None:
    if armor is None:
        return None
    said = " ".join(str(each) for each in (armor.weight, armor.rating) if each) or "0"
    return said + f" ({armor.hardened} hardened)" * bool(armor.hardened)


def _slot(slot: str | Condition) -> str:
    return slot_label(slot) if isinstance(slot, str) else f"{slot.name} ({slot.absorbs})"
