"""Fighters who have left the roster, as numbered foes do, but whose fights can still be audited."""

from events import ids
from events.ids import FighterId
from projections.history import story
from projections.history.encounter_spans import encounter_spans
from projections.lens.visibility import Lens
from projections.state import State


def retired_fighters(lens: Lens) -> dict[FighterId, tuple[str, str | None]]:
    """Return each such fighter's name and the name of the encounter in which they joined. The latest come last."""
    view, found = lens.view, {}
    fights = [None, *(each.name for each in view.state.encounters)]
    for key in view.history.index.ever_named():
        gone = ids.is_fighter(key) and key not in view.state.fighters and key not in lens.secrets
        if gone and (namings := view.find("named", key)) and lens.sees_line(namings[0].id):
            found[FighterId(key)] = lens.name(key), fights[view.state.encounters_begun(namings[0].id)]
    return found


def last_seen(lens: Lens, fighter: FighterId) -> State | None:
    """Return the state just before the fighter left the roster, as the seat saw it."""
    view = lens.view
    for action in view.find("retired", fighter)[-1:]:
        before, _ = story.split(encounter_spans(view)[view.state.encounters_begun(action.id)].last, action.id)
        return lens.as_seen_then(story.state_after(before))
    return None
