"""Writing a sheet."""

from collections.abc import Mapping

from msgspec.structs import replace

from commands.decide import consequences
from commands.decide.context import Context
from commands.decide.rewordings import rewordings
from commands.decide.sheet_checks import check_sheet, check_weapons
from commands.decide.track_sizes import resize
from events import ids
from events.commands.roster import Join
from events.errors import Refused
from events.story.aspects import AspectCreated, AspectRemoved, AspectReworded
from events.story.foes import MobChanged
from events.story.harm import StressCleared, StressMarked
from events.story.roster import CrewSet, GmNotesWritten, RoleSet, SheetWritten
from events.values import Sheet
from projections.fighter import Fighter
from projections.queries.harm import slot_named
from projections.queries.points import refresh_of
from projections.queries.roster import notes_of


def write_sheet(
    context: Context, fighter: Fighter, join: Join, reworded: Mapping[str, str] | None = None, sent_notes: bool = False
) -> None:
    """Emit what differs from the fighter as they are, and a foe's notes if they were sent again."""
    check_sheet(context, fighter, join)
    join = replace(join, consequences={slot_named(fighter, slot): text for slot, text in join.consequences.items()})
    if join.role != fighter.given_role:
        context.emit(RoleSet(fighter.id, join.role))
    notes = join.notes
    if context.rules.foes_notes_are_the_gms and "opposition" in (fighter.side, join.side):
        notes = _keep_notes(context, fighter, join.notes, sent_notes)
    sheet = Sheet(
        join.skills, join.weapons, join.armor, join.shield, join.stunts, refresh_of(join, context.rules), join.tracks,
        join.boxes, join.slots, notes,
    )  # fmt: skip
    if sheet != fighter.sheet:
        context.emit(SheetWritten(fighter.id, sheet))
    if join.crew != fighter.crew:
        context.emit(CrewSet(fighter.id, join.crew))
    check_weapons(context)
    _clear_unwanted(context, fighter, join)
    resize(context, context.fighter(fighter.id), join.mob.quality if join.mob else None, edited=fighter)
    if (members := join.mob.size if join.mob else 0) != fighter.members:
        if join.mob and not members:
            raise Refused("A mob needs at least one member.", "mob")
        context.emit(MobChanged(fighter.id, members - fighter.members))
    _write_aspects(context, fighter, join, reworded or {})
    _carry_harm(context, context.fighter(fighter.id), join, fighter)


def _keep_notes(context: Context, fighter: Fighter, notes: str, sent: bool) -> str:
    """Write new notes as the GM's, and return those that stay on the sheet: any that were there, if unchanged."""
    unchanged = notes == notes_of(fighter)
    if not unchanged or (sent and notes and notes == fighter.gm_notes):
        context.emit(GmNotesWritten(fighter.id, notes))
    return fighter.sheet.notes if unchanged else ""


def _write_aspects(context: Context, fighter: Fighter, join: Join, reworded: Mapping[str, str]) -> None:
    own = context.state.aspects_on(fighter.id)
    had = {aspect.text: aspect for aspect in own if aspect.sort == "character"}
    # The state lists an extreme consequence among the aspects, so a sheet may come back with it.
    defining = {aspect.text for aspect in own if aspect.defining} - had.keys()
    texts = [text for text in dict.fromkeys((*join.aspects, *join.hidden_aspects)) if text not in defining]
    was = rewordings(list(had), texts, reworded, context.rules)
    context.emit(*(AspectRemoved(each.id, text) for text, each in had.items() if text not in (*texts, *was.values())))
    for text in texts:
        aspect = had[text].id if text in had else ids.character_aspect(context.action, text)
        context.set_hidden(aspect, text in join.hidden_aspects, text)
        if text in was:
            context.emit(AspectReworded(aspect, text, fighter.id, None, had[was[text]].id, was[text]))
        elif text not in had:
            context.emit(AspectCreated(aspect, text, "character", fighter.id))


def _clear_unwanted(context: Context, fighter: Fighter, join: Join) -> None:
    for slot, aspect in context.state.consequences(fighter.id).items():
        text = join.consequences.get(slot)
        if text is not None and context.rules.rewording_keeps_the_aspect:
            consequences.reword(context, aspect, consequences.wording(fighter, slot, text))
        elif text != aspect.text:
            consequences.clear(context, aspect)
    for name, track in sorted(fighter.tracks.items()):
        if cleared := track.marked.difference(join.marked.get(name, ())):
            context.emit(StressCleared(fighter.id, name, tuple(sorted(cleared))))


def _carry_harm(context: Context, fighter: Fighter, join: Join, before: Fighter) -> None:
    for typed, text in sorted(join.consequences.items()):
        slot = consequences.slot_of(fighter, typed, "consequences")
        if slot not in context.state.consequences(fighter.id):
            consequences.take(context, fighter, slot, consequences.wording(fighter, slot, text), carried=True)
    for name, marked in sorted(join.marked.items()):
        if name in before.tracks and before.tracks[name].marked.issuperset(marked):
            continue  # nothing is new, though other rules may have moved a mark
        track = fighter.tracks.get(name)
        if track is None or max(marked, default=0) > track.size:
            raise Refused(f"{fighter.name} has no {name} box {max(marked, default=1)} to mark.", "marked")
        if new := set(marked) - track.marked:
            context.emit(StressMarked(fighter.id, name, tuple(sorted(new))))
