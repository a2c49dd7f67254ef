"""Fighters who have left the roster, as numbered foes do, but whose fights can still be audited."""

from events.ids import FighterId
from events.story.roster import FighterRetired
from projections.audit.places import Places
from projections.history import story
from projections.lens.visibility import Lens
from projections.state import State


def departed(lens: Lens) -> dict[FighterId, tuple[str, str | None]]:
    """Each one's name, and the encounter in which they were made. The latest come last."""
    table, places, found = lens.table, Places(lens.table), {}
    for key in list(table.history.index.names):
        gone = key.startswith("f:") and key not in table.state.fighters and key not in lens.secrets
        if gone and (namings := table.namings(key)) and lens.action(namings[0][0]):
            found[FighterId(key)] = lens.name(key), places[namings[0][0].id].name
    return found


def last_seen(lens: Lens, fighter: FighterId) -> State | None:
    """The state just before they left."""
    for step in story.backwards(lens.table.moment.step):
        if step.previous and any(isinstance(e, FighterRetired) and e.fighter == fighter for e in step.action.events):
            return lens.as_seen_then(story.state_after(step.previous))
    return None
