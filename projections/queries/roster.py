"""A fighter's sheet as a whole: what it gives, and what it may not hold."""

from events.commands.roster import Join
from events.values import Mob
from projections.state import Fighter, State


def as_join(state: State, fighter: Fighter) -> Join:
    """The command that would make this fighter as they are now."""
    sheet, aspects = fighter.sheet, [each for each in state.aspects_on(fighter.id) if each.sort == "character"]
    return Join(
        fighter.name,
        fighter.side,
        skills=sheet.skills,
        aspects=tuple(each.text for each in aspects if each.id not in state.hidden),
        hidden_aspects=tuple(each.text for each in aspects if each.id in state.hidden),
        fate_points=fighter.points,
        refresh=sheet.refresh,
        weapons=sheet.weapons,
        armor=sheet.armor,
        shield=sheet.shield,
        stunts=sheet.stunts,
        tracks=sheet.tracks,
        mob=Mob(fighter.members, fighter.quality) if fighter.quality else None,
        consequences={slot: aspect.text for slot, aspect in state.consequences(fighter.id).items()},
        marked={name: tuple(sorted(track.marked)) for name, track in fighter.tracks.items() if track.marked},
        hidden=fighter.id in state.hidden,
        sheet_hidden=state.sheet_hidden(fighter.id),
    )
