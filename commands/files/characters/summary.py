"""A `join` in a few labelled lines, for a preview."""

from events.commands.roster import Join
from rules.skills import signed


def summary(join: Join) -> dict[str, str]:
    ranked = sorted(join.skills.items(), key=lambda skill: -skill[1])
    gear = [
        f"{weapon.name} {weapon.rating}" + f" (piercing {weapon.piercing})" * bool(weapon.piercing)
        for weapon in join.weapons
    ]
    if armor := join.armor:
        hardened = f" (hardened {armor.hardened})" * bool(armor.hardened)
        gear.append(f"{armor.weight or ''} armor {armor.rating}{hardened}".strip())
    if join.shield:
        gear.append(f"{join.shield} shield")
    lines = {
        "Mob": f"{join.mob.size}, {join.mob.quality}" if join.mob else "",
        "Skills": ", ".join(f"{name} {signed(rating)}" for name, rating in ranked) or "none rated",
        "Aspects": "; ".join(join.aspects),
        "Hidden aspects": "; ".join(join.hidden_aspects),
        "Stunts": ", ".join(f"{stunt.name} {signed(stunt.bonus)}" for stunt in join.stunts),
        "Gear": ", ".join(gear),
        "Fate points": "" if join.fate_points is None else str(join.fate_points),
        "Refresh": "" if join.refresh is None else str(join.refresh),
        "Extra tracks": ", ".join(f"{name} ({size})" for name, size in join.tracks.items()),
        "Marked": "; ".join(f"{name} {', '.join(map(str, boxes))}" for name, boxes in join.marked.items()),
        "Consequences": "; ".join(f"{slot.replace('_', ' ')}: {text}" for slot, text in join.consequences.items()),
        "Hidden": "the fighter" if join.hidden else "the sheet" if join.sheet_hidden else "",
    }
    return {label: text for label, text in lines.items() if text}
