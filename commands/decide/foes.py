"""Saved foes, and splitting and merging mobs."""

from msgspec.structs import replace

from commands.decide import roster
from commands.decide.context import Context
from commands.decide.numbering import base_name
from events import ids
from events.commands.foes import AddFoe, ForgetFoe, MergeMobs, SaveFoe, SplitMob
from events.commands.roster import Join, Leave
from events.errors import Refused
from events.limits import MAX_MOB
from events.story.foes import FoeForgotten, FoeSaved, MobChanged
from events.story.harm import StressMarked
from events.story.zones import FighterMoved
from events.values import Mob
from projections.queries.roster import as_join
from projections.state import Fighter
from projections.words import either
from rules.skills import folded


def _unhurt(context: Context, fighter: Fighter) -> Join:
    join = as_join(context.state, fighter)
    mob = Mob(max(1, join.mob.size), join.mob.quality) if join.mob else None
    return replace(join, name=base_name(fighter), mob=mob, consequences={}, marked={}, fate_points=None, crew=())


def _saved(context: Context, name: str) -> Join:
    foes = context.state.foes
    if found := next((foe for foe in foes.values() if folded(foe.name) == folded(name)), None):
        return found
    raise Refused(f"No foe is saved as “{name}”." + (f" Choose {either(foes)}." if foes else ""), "foe")


def save_foe(context: Context, command: SaveFoe) -> None:
    foe = _unhurt(context, context.fighter(command.fighter))
    hidden, role = foe.hidden and context.rules.saved_foes_stay_hidden, None if foe.role == "pc" else foe.role
    context.emit(FoeSaved(replace(foe, hidden=hidden, side="opposition", role=role)))


def add_foe(context: Context, command: AddFoe) -> None:
    foe = _saved(context, command.foe)
    arrive = roster.join_fresh if context.rules.saved_foes_come_fresh else roster.join
    arrive(context, foe if command.hidden is None else replace(foe, hidden=command.hidden))


def forget_foe(context: Context, command: ForgetFoe) -> None:
    context.emit(FoeForgotten(_saved(context, command.foe).name))


def _mob(context: Context, fighter_id: str) -> Fighter:
    fighter = context.active(fighter_id)
    if not fighter.nameless:
        raise Refused(f"{fighter.name} is not a mob.")
    context.no_open_rolls("the mob changes", fighter)
    return fighter


def split_mob(context: Context, command: SplitMob) -> None:
    mob = _mob(context, command.fighter)
    if not 0 < command.size < mob.members:
        most = f"Split off 1 to {mob.members - 1}." if mob.members > 1 else "One alone cannot split."
        raise Refused(f"{mob.name} has {mob.members} left. {most}", "size")
    context.emit(MobChanged(mob.id, -command.size))
    roster.join(context, replace(_unhurt(context, mob), mob=Mob(command.size, mob.quality or "average")))
    if mob.zone:
        context.emit(FighterMoved(ids.fighter(context.action), mob.zone))


def merge_mobs(context: Context, command: MergeMobs) -> None:
    joining, into = _mob(context, command.fighter), _mob(context, command.into)
    if joining.id == into.id or (joining.quality, joining.side) != (into.quality, into.side):
        raise Refused("A mob can merge only with another of its own side and quality.", "into")
    if joining.members + into.members > MAX_MOB:
        raise Refused(f"A mob holds at most {MAX_MOB}.", "into")
    context.emit(MobChanged(joining.id, -joining.members), MobChanged(into.id, joining.members))
    if hurt := joining.tracks["physical"].marked - into.tracks["physical"].marked:
        context.emit(StressMarked(into.id, "physical", tuple(sorted(hurt))))
    roster.leave(context, Leave(joining.id))
