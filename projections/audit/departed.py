"""Fighters who have left the roster, as numbered foes do, but whose fights can still be audited."""

from events import ids
from events.ids import FighterId
from projections.history import story
from projections.history.volumes import volumes
from projections.lens.visibility import Lens
from projections.state import State


def departed(lens: Lens) -> dict[FighterId, tuple[str, str | None]]:
    """Each one's name, and the encounter in which they were made. The latest come last."""
    table, found = lens.table, {}
    fights = [None, *(each.name for each in table.state.chapters)]
    for key in list(table.history.index.names):
        gone = ids.is_fighter(key) and key not in table.state.fighters and key not in lens.secrets
        if gone and (namings := table.namings(key)) and lens.action(namings[0][0]):
            found[FighterId(key)] = lens.name(key), fights[table.state.chapters_begun(namings[0][0].id)]
    return found


def last_seen(lens: Lens, fighter: FighterId) -> State | None:
    """The state just before they left."""
    table = lens.table
    for action in table.that_stand(table.history.index.retirers.get(fighter, ()))[-1:]:
        before, _ = story.split(volumes(table)[table.state.chapters_begun(action.id)].last, action.id)
        return lens.as_seen_then(story.state_after(before))
    return None
