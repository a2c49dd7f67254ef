"""Sizing a fighter's tracks and slots to their sheet, under the rules in force."""

from commands.decide.context import Context
from events.errors import Refused
from events.story.harm import StressCleared, StressMarked
from events.story.roster import TracksSized
from projections.fighter import Fighter
from projections.queries.track_layout import Layout, layout_of
from rules.options import Options
from rules.stress import STANDARD_TRACKS, Boxes, Quality


def resize(context: Context, fighter: Fighter, quality: Quality | None, edited: Fighter | None = None) -> None:
    """Emit what differs. After an edit, `edited` is the fighter as they were before it.

    An edit may not take away a marked box or a filled slot. Other rules may, so the mark moves and the slot stays.
    """
    layout = _layout(context, fighter, quality)
    lost = {
        name: gone
        for name, track in fighter.tracks.items()
        if (gone := tuple(sorted(box for box in track.marked if box > layout.tracks.get(name, 0))))
    }
    for name, boxes in lost.items():
        if edited and not _fits_as_before(context, edited, name, layout):
            fault = f"That would remove {fighter.name}’s {name} box {boxes[-1]}, which is marked. Clear it first."
            raise Refused(fault, "boxes" if name in STANDARD_TRACKS else "tracks")
    kept = {slot: each for slot, each in context.state.consequences(fighter.id).items() if slot not in layout.slots}
    for slot, aspect in kept.items():
        if edited and (quality or not (_earns(fighter, slot) or _lost_to_the_rules(context, edited, slot))):
            fault = f"That would remove the slot that holds {fighter.name}’s “{aspect.text}”. Clear it first."
            raise Refused(fault, "slots")
    sizes, moved = _room_for(fighter, layout, lost if context.rules.new_rules_keep_marks else {})
    conditions = (*layout.conditions, *(each for each in fighter.conditions if each.name in kept))
    wanted = TracksSized(fighter.id, sizes, (*layout.slots, *kept), quality, conditions, layout.gear_absorbs)
    had = {name: each.size for name, each in fighter.tracks.items()}
    if wanted != TracksSized(fighter.id, had, fighter.slots, fighter.quality, fighter.conditions, fighter.gear_absorbs):
        context.emit(*(StressCleared(fighter.id, name, boxes) for name, boxes in lost.items()), wanted)
        context.emit(*(StressMarked(fighter.id, name, tuple(sorted(boxes))) for name, boxes in moved.items()))


def _layout(context: Context, fighter: Fighter, quality: Quality | None) -> Layout:
    chosen = context.in_force
    return layout_of(fighter.sheet, quality, fighter.given_role, chosen.preset, chosen.options, context.rules)


def _fits_as_before(context: Context, edited: Fighter, track: str, layout: Layout) -> bool:
    """Return whether an edit leaves a track as long as the old sheet makes it, so that only the rules shorten it."""
    before = _layout(context, edited, edited.quality).tracks
    return context.rules.new_rules_keep_marks and layout.tracks.get(track, 0) >= before.get(track, 0)


def _lost_to_the_rules(context: Context, edited: Fighter, slot: str) -> bool:
    """Return whether even the old sheet gives no such slot under the rules in force."""
    return context.rules.new_rules_keep_marks and slot not in _layout(context, edited, edited.quality).slots


def _room_for(
    fighter: Fighter, layout: Layout, lost: dict[str, tuple[int, ...]]
) -> tuple[dict[str, int], dict[str, list[int]]]:
    """Return each track's length, and the boxes to mark in place of lost ones: the highest free, or else new ones."""
    sizes = dict(layout.tracks)
    moved: dict[str, list[int]] = {}
    for name, boxes in lost.items():
        track = "physical" if name == "mental" and name not in sizes else name
        marked = fighter.tracks.get(track, Boxes(0)).marked.difference(lost.get(track, ()))
        for _ in boxes:
            size = sizes.get(track, 0)
            box = max(Boxes(size, marked.union(moved.get(track, ()))).free, default=size + 1)
            sizes[track] = max(size, box)
            moved.setdefault(track, []).append(box)
    return sizes, moved


def _earns(fighter: Fighter, slot: str) -> bool:
    """Return whether the sheet gives this slot under some rules, though those in play may not."""
    both = (Options(), Options(consequences="conditions"))
    return any(slot in layout_of(fighter.sheet, None, fighter.given_role, "core", each).slots for each in both)
