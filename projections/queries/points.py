"""Who has fate points, and whose a fighter spends."""

from events import ids
from events.commands.roster import Join
from events.ids import FighterId
from events.values import role_of
from projections.fighter import Fighter
from projections.state import Aspect, State
from rules.editions import LATEST, Edition
from rules.presets import CORE_PRESETS

PLAYER_REFRESH = 3


def is_pc(who: Fighter | Join, rules: Edition = LATEST) -> bool:
    given, nameless = (who.role, bool(who.mob)) if isinstance(who, Join) else (who.given_role, who.nameless)
    return role_of(given, who.side, nameless and rules.only_player_characters_have_points) == "pc"


def refresh_of(join: Join, rules: Edition = LATEST) -> int:
    """Return a joining fighter's refresh. A named foe with no role set may be given one, as their starting points."""
    if is_pc(join, rules):
        return PLAYER_REFRESH if join.refresh is None else join.refresh
    has_none = join.role or (rules.only_player_characters_have_points and (join.mob or join.side == "players"))
    return 0 if has_none else join.refresh or 0


def scenario_has_ended(state: State, rules: Edition = LATEST) -> bool:
    """Return whether the next game session begins a scenario, which in Fate Core takes spare fate points away."""
    ended = any(each.size != "minor" and each.session == state.clock.session for each in state.milestones)
    return ended and rules.new_scenarios_reset_points and state.preset in CORE_PRESETS


def after_refresh(state: State, fighter: Fighter, rules: Edition = LATEST) -> int:
    """Return the fate points that a fighter would begin the next game session with."""
    if not is_pc(fighter, rules):
        return fighter.points
    return fighter.sheet.refresh if scenario_has_ended(state, rules) else max(fighter.points, fighter.sheet.refresh)


def earns_points(fighter: Fighter, rules: Edition) -> bool:
    """Return whether this fighter earns fate points from invokes against them."""
    named_foe = fighter.side == "opposition" and fighter.combatant and not fighter.nameless
    return named_foe or fighter.role == "pc" or not rules.only_player_characters_have_points


def point_sources(state: State, fighter: Fighter | None) -> dict[FighterId, int]:
    """Return whose fate points a fighter can spend, in order, and how many each has. A `fighter` of None is the GM.

    Points that a foe won from hostile invokes are spent once the GM's pool is empty.
    """
    pool = {} if fighter and (fighter.side == "players" or fighter.role == "pc") else {ids.GM: state.pool}
    return pool | ({fighter.id: fighter.points} if fighter else {})


def spendable(state: State, fighter: Fighter | None) -> int:
    return sum(point_sources(state, fighter).values())


def is_paid_points(fighter: Fighter, rules: Edition = LATEST) -> bool:
    """Return whether this fighter is paid fate points for a compel or a concession. An ally is not."""
    return fighter.side == "opposition" or is_pc(fighter, rules)


def compellable(state: State, fighter: Fighter) -> list[Aspect]:
    """Return the aspects on which this fighter can be compelled, their own first."""
    found = (each for each in state.aspects.values() if each.fighter == fighter.id or each.sort == "situation")
    return sorted(found, key=lambda each: each.fighter != fighter.id)
