"""Backdating a sheet's edit to where its fighter came into that fight."""

import msgspec
from msgspec.structs import replace

from events import ids
from events.commands.proposals import AcceptProposal
from events.commands.roster import Edit
from events.commands.secrets import Hide
from events.errors import Refused
from events.ids import FighterId
from events.story.encounter import EncounterOpened
from events.story.roster import FighterEntered
from events.story.secrets import SecretHidden, SecretRevealed
from projections.history import story
from projections.history.campaign_view import CampaignView
from projections.history.story import Action, Step
from projections.queries.roster import as_join
from projections.queries.sheet_merge import Fields, fields_of, merged_changes
from web.forms.model import Values


def _sheet_after(step: Step | None, fighter: FighterId) -> Fields:
    state = story.state_after(step)
    return fields_of(as_join(state, state.fighters[fighter])) if fighter in state.fighters else {}


def _steps_back_to_arrival(step: Step, edit: Edit) -> list[Step]:
    """Return the steps before the edit, back to the one that opened the fight or brought in someone whom it names."""
    needed, found = (edit.fighter, *(edit.set.get("crew") or ())), []
    for earlier in story.backwards(step.previous):
        found.append(earlier)
        if any(
            isinstance(each, EncounterOpened) or (isinstance(each, FighterEntered) and each.fighter in needed)
            for each in earlier.action.events
        ):
            break
    return found


def backdate_edit(view: CampaignView, action: Action) -> Values:
    """Return the correction that moves an edit back to its fighter's arrival, and adjusts the edits in between."""
    edit, later = action.command, story.split(view.moment.step, action.id)[1]
    if not (isinstance(edit, Edit) and view.standing(action.id) and story.state_after(later[0].previous).fight):
        raise Refused("Only a sheet’s edit that was made during a fight can hold since that fight began.")
    *between, arrival = _steps_back_to_arrival(later[0], edit)
    before, after = (_sheet_after(each, edit.fighter) for each in (later[0].previous, later[0]))

    def with_edit(step: Step | None) -> Fields:
        """Return the sheet as it would have been after this step, had the edit come first."""
        sheet = _sheet_after(step, edit.fighter)
        return sheet | merged_changes(before, after, sheet)

    def moved(old: Edit, fields: Fields, sheet: Fields, was: Fields) -> Edit:
        return replace(old, set={name: sheet.get(name) for name in fields if sheet.get(name) != was.get(name)})

    first = moved(edit, edit.set, with_edit(arrival), _sheet_after(arrival, edit.fighter))
    secrets = {"hidden": edit.fighter, "sheet_hidden": ids.sheet(edit.fighter)}
    secrets = {name: subject for name, subject in secrets.items() if before.get(name) and after.get(name)}
    # What was written while hidden takes its hiding along, or a later reveal would release more than what stands.
    first = replace(first, set=first.set | {name: True for name in secrets if not with_edit(arrival).get(name)})
    drop, rewritten = [action.id], {}
    for step in between:
        other = step.action.command
        if any(isinstance(each, SecretRevealed) and each.subject in secrets.values() for each in step.action.events):
            raise Refused("That was written while hidden, and the players saw the sheet earlier in this fight.")
        if isinstance(other, Hide) and step.action.events in [(SecretHidden(each),) for each in secrets.values()]:
            drop.append(step.action.id)
        elif isinstance(other, Edit) and other.fighter == edit.fighter and other.set.keys() & edit.set.keys():
            # It names whole fields, so as it stands it would write the old value back.
            kept = moved(other, other.set, with_edit(step), with_edit(step.previous))
            if kept.set or kept.fresh:
                rewritten[step.action.id] = msgspec.to_builtins(kept)
            else:
                drop.append(step.action.id)
        elif isinstance(other, AcceptProposal) and other.fighter == edit.fighter:
            was, now = (_sheet_after(each, edit.fighter) for each in (step.previous, step))
            if any(was.get(name) != now.get(name) for name in edit.set):
                drop = [each for each in drop if each != action.id]  # it is still needed, to have the last word
    return {
        "do": "insert",
        "after": arrival.action.id,
        "command": msgspec.to_builtins(first),
        "drop": drop,
        "replace": rewritten,
        "reason": "The sheet’s edit holds from the start of the fight",
    }
