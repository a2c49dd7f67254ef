"""Writing a sheet, and sizing tracks and slots to it."""

from collections.abc import Iterable

from commands.decide.context import Context
from events import ids
from events.commands.roster import Join
from events.errors import Refused
from events.story.aspects import AspectCreated, AspectRemoved
from events.story.foes import MobChanged
from events.story.harm import ConsequenceCleared, ConsequenceTaken, StressCleared, StressMarked
from events.story.roster import SheetWritten, TracksSized
from events.values import Sheet
from projections.queries.roster import bars_shields, lawful_gear, layout_of
from projections.state import Fighter, OpenAttack
from projections.words import either
from rules import stress
from rules.skills import folded
from rules.stress import Quality

PLAYER_REFRESH = 3


def _distinct(names: Iterable[str], field: str) -> None:
    seen = set()
    for name in names:
        if folded(name) in seen:
            raise Refused(f"“{name}” appears twice among the {field}.", field)
        seen.add(folded(name))


def _check(context: Context, join: Join, had_shield: bool) -> None:
    _distinct(join.skills, "skills")
    _distinct((weapon.name for weapon in join.weapons), "weapons")
    _distinct((stunt.name for stunt in join.stunts), "stunts")
    _distinct((*stress.STANDARD_TRACKS, *join.tracks), "tracks")
    barred = bars_shields(context.state.fight is not None, context.state.options.stress)
    for fault in lawful_gear(join, had_shield or not barred)[1]:
        raise Refused(fault.refusal, fault.field)


def write_sheet(context: Context, fighter: Fighter, join: Join) -> None:
    """Emits only what differs from the fighter as they are."""
    _check(context, join, fighter.sheet.shield is not None)
    for roll in context.state.open_rolls.values():
        wielded = isinstance(roll, OpenAttack) and roll.by == fighter.id and roll.damage is None and roll.weapon
        if wielded and folded(wielded) not in (folded(each.name) for each in join.weapons):
            raise Refused(f"An open attack is made with {wielded}. Finish or cancel it first.", "weapons")
    usual = PLAYER_REFRESH if join.side == "players" else 0
    refresh = usual if join.refresh is None else join.refresh
    sheet = Sheet(join.skills, join.weapons, join.armor, join.shield, join.stunts, refresh, join.tracks)
    if sheet != fighter.sheet:
        context.emit(SheetWritten(fighter.id, sheet))
    _clear_unwanted(context, fighter, join)
    resize(context, context.fighter(fighter.id), join.mob.quality if join.mob else None)
    if (members := join.mob.size if join.mob else 0) != fighter.members:
        if join.mob and not members:
            raise Refused("A mob needs at least one member.", "mob")
        context.emit(MobChanged(fighter.id, members - fighter.members))
    _write_aspects(context, fighter, join)
    _carry_harm(context, context.fighter(fighter.id), join)


def resize(context: Context, fighter: Fighter, quality: Quality | None, new_rules: bool = False) -> None:
    """Marks stay. An edit may not remove one, but a change of rules between fights may."""
    state = context.state
    sizes, slots = layout_of(fighter.sheet, quality, state.preset, state.options.stress)
    for name, track in fighter.tracks.items():
        if lost := tuple(sorted(box for box in track.marked if box > sizes.get(name, 0))):
            if not new_rules:
                raise Refused(
                    f"That would remove {fighter.name}’s {name} box {lost[-1]}, which is marked. Clear it first."
                )
            context.emit(StressCleared(fighter.id, name, lost))
    for slot, aspect in state.consequences(fighter.id).items():
        if slot not in slots:
            if not new_rules and (quality or not _earns(fighter, slot)):
                raise Refused(
                    f"That would remove the slot that holds {fighter.name}’s “{aspect.text}”. Clear it first."
                )
            slots.append(slot)
    wanted = TracksSized(fighter.id, sizes, tuple(slots), quality)
    if wanted != TracksSized(
        fighter.id, {name: each.size for name, each in fighter.tracks.items()}, fighter.slots, fighter.quality
    ):
        context.emit(wanted)


def _earns(fighter: Fighter, slot: str) -> bool:
    """Whether the sheet gives this slot under Core, though the rules in play may not."""
    return slot in layout_of(fighter.sheet, None, "core", "mark_one")[1]


def _write_aspects(context: Context, fighter: Fighter, join: Join) -> None:
    texts = dict.fromkeys((*join.aspects, *join.hidden_aspects))
    had = {aspect.text: aspect for aspect in context.state.aspects_on(fighter.id) if aspect.sort == "character"}
    context.emit(*(AspectRemoved(aspect.id, text) for text, aspect in had.items() if text not in texts))
    for text in texts:
        aspect = had[text].id if text in had else ids.character_aspect(context.action, text)
        context.set_hidden(aspect, text in join.hidden_aspects, text)
        if text not in had:
            context.emit(AspectCreated(aspect, text, "character", fighter.id))


def _clear_unwanted(context: Context, fighter: Fighter, join: Join) -> None:
    for slot, aspect in context.state.consequences(fighter.id).items():
        if join.consequences.get(slot) != aspect.text:
            context.emit(ConsequenceCleared(aspect.id, aspect.text, fighter.id, slot))
    for name, track in sorted(fighter.tracks.items()):
        if cleared := track.marked.difference(join.marked.get(name, ())):
            context.emit(StressCleared(fighter.id, name, tuple(sorted(cleared))))


def _carry_harm(context: Context, fighter: Fighter, join: Join) -> None:
    filled = context.state.consequences(fighter.id)
    for slot, text in sorted(join.consequences.items()):
        if slot not in fighter.slots:
            raise Refused(
                f"{fighter.name} has no {slot} slot. Slots: {either(fighter.slots) or 'none'}.", "consequences"
            )
        if slot not in filled:
            context.emit(ConsequenceTaken(ids.aspect(context.action, slot), text, fighter.id, slot, carried=True))
    for name, marked in sorted(join.marked.items()):
        track = fighter.tracks.get(name)
        if track is None or max(marked, default=0) > track.size:
            raise Refused(f"{fighter.name} has no {name} box {max(marked, default=1)} to mark.", "marked")
        if new := set(marked) - track.marked:
            context.emit(StressMarked(fighter.id, name, tuple(sorted(new))))
