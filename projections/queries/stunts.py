"""What a stunt does, whether it can be used now, and where it is offered first."""

from collections.abc import Iterable

from events.errors import Refused
from events.values import Stunt, Weapon
from projections.fighter import Fighter
from projections.queries.name_lookup import choose_from
from projections.queries.points import point_sources
from projections.state import State
from projections.words import counted
from rules.skills import folded, signed

_PER = {"exchange": "an exchange", "encounter": "an encounter", "session": "a game session"}


def stunts_named(fighter: Fighter, names: Iterable[str], field: str = "stunts") -> list[Stunt]:
    """Return the fighter's stunts with these names. Each counts once, however often it is named."""
    known = {folded(stunt.name): stunt for stunt in fighter.sheet.stunts} if names else {}
    for name in names:
        if folded(name) not in known:
            choices = choose_from(each.name for each in fighter.sheet.stunts)
            raise Refused(f"{fighter.name} has no stunt “{name}”.{choices}", field)
    return [known[key] for key in dict.fromkeys(map(folded, names))]


def uses_left(state: State, fighter: Fighter, stunt: Stunt) -> int | None:
    """Return how many uses a stunt has left in this period, or None if they are not counted."""
    if stunt.uses is None or stunt.per is None:
        return None
    used = fighter.stunts_used.get(stunt.name)
    return max(0, stunt.uses - used.within(state.period(stunt.per))) if used else stunt.uses


def stunt_blocker(state: State, fighter: Fighter, stunt: Stunt) -> str | None:
    """Return why this fighter cannot use the stunt now, or None if they can."""
    if uses_left(state, fighter, stunt) == 0:
        return f"{stunt.name} is used up: it works {limit_of(stunt)}."
    if stunt.cost > max(point_sources(state, fighter).values()):
        return f"{stunt.name} costs {counted(stunt.cost, 'fate point')}, which {fighter.name} cannot pay."
    return None


def limit_of(stunt: Stunt | Weapon) -> str:
    """Say how often a stunt or a weapon can be used, such as “once an exchange”."""
    times = {1: "once", 2: "twice"}.get(stunt.uses or 0, f"{stunt.uses} times")
    return f"{times} {_PER[stunt.per]}" if stunt.per else ""


def effects(stunt: Stunt) -> list[str]:
    """Return a short phrase for each of a stunt's bonus, damage and cost."""
    numbers = (
        (stunt.bonus, signed(stunt.bonus)),
        (stunt.damage, f"{signed(stunt.damage)} damage"),
        (stunt.cost, counted(stunt.cost, "fate point")),
    )
    return [text for number, text in numbers if number]


def stunt_label(state: State, fighter: Fighter, stunt: Stunt) -> str:
    left = uses_left(state, fighter, stunt)
    uses = [] if left is None else [f"{left} of {stunt.uses} left"]
    parts = ", ".join([*effects(stunt), *uses])
    return f"{stunt.name} {parts}" if stunt.bonus or not parts else f"{stunt.name}: {parts}"


def actions_text(stunt: Stunt) -> str:
    """Say which actions a stunt is for, such as “to attack or defend”, or nothing if it names none."""
    return f"to {' or '.join(stunt.actions).replace('_', ' an ')}" if stunt.actions else ""


def needs_no_roll(stunt: Stunt) -> bool:
    return not (stunt.bonus or stunt.damage)


def suitability(stunt: Stunt, action: str, skill: str | None) -> int:
    """Score a stunt for a roll: above 0 if it says that it suits the roll, and below if it says that it does not."""
    says = [action in stunt.actions] if stunt.actions else []
    if stunt.skill and skill:
        says.append(folded(stunt.skill) == folded(skill))
    if not stunt.bonus and not stunt.actions:
        says.append(bool(stunt.damage) and action == "attack")
    return len(says) if all(says) else -1


def usable_stunts(state: State, fighter: Fighter, action: str, skill: str | None) -> list[Stunt]:
    """Return the stunts that can be used now, with those that suit the roll first."""
    usable = (each for each in fighter.sheet.stunts if not stunt_blocker(state, fighter, each))
    return sorted(usable, key=lambda each: -suitability(each, action, skill))
