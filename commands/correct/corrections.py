"""Corrections: edit the story, decide every later action again with its own dice, and keep what differs."""

from msgspec.structs import replace

from commands.correct import dispute_outcomes
from commands.correct.complete_rolls import RollCompleter
from commands.correct.patches import MOVED_ON, Change, Patch, Unsettled
from commands.correct.redecide import Redecider
from commands.request.draft import Draft
from events import ids
from events.base import StoryEvent
from events.commands.corrections import AnyCorrection, Insert, Rewind
from events.errors import Refused
from events.ids import ActionId
from events.ledger import ActionRestored, ActionRewritten, ActionStruck, ActionTaken
from events.log import chain
from events.story.attacks import DamageRolled
from events.story.rolls import AspectInvoked, RollMade
from projections.history.campaign_view import CampaignView
from rules.editions import EDITIONS


def correct(view: CampaignView, command: AnyCorrection, draft: Draft) -> tuple[ActionId, Patch]:
    """Fill the draft, and return the id to answer with. A preview's draft is simply not written."""
    action, first = ids.action_at(draft.next_seq), len(draft.entries)
    draft.add(action, ActionTaken(command, draft.rules))
    if command.settle is False:
        raise Refused("A correction always settles the rolls that it opens. Leave `settle` out.", "settle")
    settles = command.settle or EDITIONS[draft.rules].corrections_always_settle
    # A rewind goes back to just how things stood, open rolls and all.
    redecider = (RollCompleter if settles and not isinstance(command, Rewind) else Redecider)(
        view, command, draft, action
    )
    redecider.run()
    changes, conflicts = tuple(redecider.changes), tuple(redecider.conflicts)
    touched = dispute_outcomes.disputes_on_its_roll(redecider)
    settled = dispute_outcomes.of_correction(view, command, touched)
    patch = Patch(
        changes,
        conflicts,
        redecider.state,
        _token(view, changes, touched),
        tuple(redecider.needless),
        tuple(redecider.moved),
        tuple(each.dispute for each in settled),
    )
    if command.preview:
        return action, patch
    if command.patch is not None and command.patch != patch.token:
        raise Unsettled(MOVED_ON, patch)
    if conflicts:
        trouble = conflicts[0]
        if trouble.dice:
            raise Unsettled(f"Action {trouble.action} lacks dice. {trouble.reason} Send `add_dice` for it.", patch)
        if trouble.roll:
            raise Unsettled(f"The roll {trouble.roll} needs a choice, sent in `then`. {trouble.reason}", patch)
        raise Unsettled(f"A later action no longer applies: {trouble.reason}", patch)
    if not changes:
        raise Refused("That correction changes nothing.")
    dispute_outcomes.check_named(view, command)

    draft.entries[first] = (action, ActionTaken(replace(command, **redecider.stored), draft.rules))
    draft.add(action, *settled)
    for change in changes:
        if change.new is None:
            draft.add(action, ActionStruck(change.action))
        elif change.new.seq:
            draft.add(action, ActionRestored(change.action, change.new.seq))
        else:
            draft.add(action, ActionRewritten(change.action, change.after))
            draft.add(change.action, ActionTaken(change.new.command, change.new.rules), *change.new.events)
    return redecider.subject if isinstance(command, Insert) else action, patch


def _token(view: CampaignView, changes: tuple[Change, ...], disputes: list[ActionId]) -> str:
    latest = view.moment.undo.top.hash if view.moment.undo else ""
    described = [
        (each.action, each.new and (each.new.command, [*map(_without_record_numbers, each.new.events)]))
        for each in changes
    ]
    return chain.digest(chain.canonical([latest, described, disputes]))[:32]


def _without_record_numbers(event: StoryEvent) -> StoryEvent:
    """Return the event without its dice's record numbers, which typed dice get only when they are written."""
    if isinstance(event, RollMade | AspectInvoked | DamageRolled) and event.dice:
        return replace(event, dice=replace(event.dice, records=()))
    return event
