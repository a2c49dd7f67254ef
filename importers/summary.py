"""A `join` in a few labelled lines, for a preview."""

from events.commands.roster import Join
from events.values import Condition, Stunt, Weapon
from projections.queries.stunts import purposes
from projections.words import counted
from rules.skills import signed
from rules.slots import slot_label

_ROLES = {"pc": "player character", "npc": "non-player character"}


def _aside(*parts: str | None) -> str:
    return f" ({', '.join(filter(None, parts))})" if any(parts) else ""


def _weapon(weapon: Weapon) -> str:
    piercing = f"piercing {weapon.piercing}" * bool(weapon.piercing)
    return f"{weapon.name} {weapon.rating}{_aside(piercing, weapon.skill and f'with {weapon.skill}')}"


def _stunt(stunt: Stunt) -> str:
    worth = _aside(
        signed(stunt.bonus) * bool(stunt.bonus),
        f"{stunt.damage} damage" * bool(stunt.damage),
        stunt.skill and f"with {stunt.skill}",
        purposes(stunt),
        f"costs {counted(stunt.cost, 'fate point')}" * bool(stunt.cost),
        f"{counted(stunt.uses or 0, 'use')} each {stunt.per}" * bool(stunt.per),
    )
    return f"{stunt.name}{worth}" + f": {stunt.text}" * bool(stunt.text)


def _slot(slot: str | Condition) -> str:
    if isinstance(slot, str):
        return slot_label(slot)
    return slot.name + _aside(f"absorbs {slot.absorbs}", slot.harm, slot.heals and f"heals as {slot.heals}")


def _wound(slot: str, text: str) -> str:
    """A condition is its own name."""
    return slot if text in (slot, "") else f"{slot.replace('_', ' ')}: {text}"


def summary(join: Join) -> dict[str, str]:
    ranked = sorted(join.skills.items(), key=lambda skill: -skill[1])
    gear = list(map(_weapon, join.weapons))
    lengths = {name: getattr(join.boxes, name, None) for name in ("physical", "mental", "shield")}
    if armor := join.armor:
        hardened = f" (hardened {armor.hardened})" * bool(armor.hardened)
        gear.append(f"{armor.weight or ''} armor {armor.rating}{hardened}".strip())
    if join.shield:
        gear.append(f"{join.shield} shield")
    lines = {
        "Role": _ROLES.get(join.role, join.role) if join.role else "",
        "Mob": f"{join.mob.size}, {join.mob.quality}" if join.mob else "",
        "Skills": ", ".join(f"{name} {signed(rating)}" for name, rating in ranked) or "none rated",
        "Aspects": "; ".join(join.aspects),
        "Hidden aspects": "; ".join(join.hidden_aspects),
        "Stunts": "\n".join(map(_stunt, join.stunts)),
        "Gear": ", ".join(gear),
        "Fate points": "" if join.fate_points is None else str(join.fate_points),
        "Refresh": "" if join.refresh is None else str(join.refresh),
        "Boosts": str(join.boosts or ""),
        "Own boxes": ", ".join(f"{size} {name}" for name, size in lengths.items() if size is not None),
        "Own slots": "" if join.slots is None else ", ".join(map(_slot, join.slots)) or "none",
        "Extra tracks": ", ".join(f"{name} ({size})" for name, size in join.tracks.items()),
        "Marked": "; ".join(f"{name} {', '.join(map(str, boxes))}" for name, boxes in join.marked.items()),
        "Consequences": "; ".join(_wound(slot, text) for slot, text in join.consequences.items()),
        "Crew": ", ".join(join.crew),
        "Notes": join.notes,
        "Hidden": "the fighter" if join.hidden else "the sheet" if join.sheet_hidden else "",
    }
    return {label: text for label, text in lines.items() if text}
