"""What a stunt does, whether it can be used now, and where it is offered first."""

from collections.abc import Iterable

from events.errors import Refused
from events.values import Stunt
from projections.queries.names import choose_from
from projections.queries.points import purses
from projections.state import Fighter, State
from projections.words import counted
from rules.skills import folded, signed

_PER = {"exchange": "an exchange", "encounter": "an encounter", "session": "a game session"}


def stunts_named(fighter: Fighter, names: Iterable[str], field: str = "stunts") -> list[Stunt]:
    """Each counts once, however often it is named."""
    known = {folded(stunt.name): stunt for stunt in fighter.sheet.stunts} if names else {}
    for name in names:
        if folded(name) not in known:
            choices = choose_from(each.name for each in fighter.sheet.stunts)
            raise Refused(f"{fighter.name} has no stunt “{name}”.{choices}", field)
    return [known[key] for key in dict.fromkeys(map(folded, names))]


def uses_left(state: State, fighter: Fighter, stunt: Stunt) -> int | None:
    """None if they are not counted."""
    if stunt.uses is None or stunt.per is None:
        return None
    used = fighter.stunts_used.get(stunt.name)
    return max(0, stunt.uses - used.within(state.period(stunt.per))) if used else stunt.uses


def stunt_blocker(state: State, fighter: Fighter, stunt: Stunt) -> str | None:
    """Why this fighter cannot use it now, if anything stops them."""
    if uses_left(state, fighter, stunt) == 0:
        return f"{stunt.name} is used up: it works {limit_of(stunt)}."
    if stunt.cost > max(purses(state, fighter).values()):
        return f"{stunt.name} costs {counted(stunt.cost, 'fate point')}, which {fighter.name} cannot pay."
    return None


def limit_of(stunt: Stunt) -> str:
    times = {1: "once", 2: "twice"}.get(stunt.uses or 0, f"{stunt.uses} times")
    return f"{times} {_PER[stunt.per]}" if stunt.per else ""


def effects(stunt: Stunt) -> list[str]:
    """What ticking it does, each in a word or three."""
    numbers = (
        (stunt.bonus, signed(stunt.bonus)),
        (stunt.damage, f"{signed(stunt.damage)} damage"),
        (stunt.cost, counted(stunt.cost, "fate point")),
    )
    return [text for number, text in numbers if number]


def stunt_label(state: State, fighter: Fighter, stunt: Stunt) -> str:
    left = uses_left(state, fighter, stunt)
    parts = ", ".join([*effects(stunt), *[f"{left} of {stunt.uses} left"] * (left is not None)])
    return f"{stunt.name} {parts}" if stunt.bonus or not parts else f"{stunt.name}: {parts}"


def purposes(stunt: Stunt) -> str:
    """Such as “to attack or defend”, if it says."""
    return f"to {' or '.join(stunt.actions).replace('_', ' an ')}" * bool(stunt.actions)


def needs_no_roll(stunt: Stunt) -> bool:
    return not (stunt.bonus or stunt.damage)


def fit(stunt: Stunt, action: str, skill: str | None) -> int:
    """Above 0 if it says that it suits this roll, and below if it says that it does not."""
    says = [action in stunt.actions] * bool(stunt.actions)
    if stunt.skill and skill:
        says.append(folded(stunt.skill) == folded(skill))
    if not stunt.bonus and not stunt.actions:
        says.append(bool(stunt.damage) and action == "attack")
    return len(says) if all(says) else -1


def offered(state: State, fighter: Fighter, action: str, skill: str | None) -> list[Stunt]:
    """Those that can be ticked now, with those that fit first."""
    usable = (each for each in fighter.sheet.stunts if not stunt_blocker(state, fighter, each))
    return sorted(usable, key=lambda each: -fit(each, action, skill))
