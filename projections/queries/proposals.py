"""What agreeing to a proposed change would do, and whether an answer is to the change that was read."""

import hashlib

import msgspec

from events.commands.proposals import AcceptProposal, AnyAnswer, DropProposal
from events.commands.roster import Edit
from events.errors import Stale
from events.story.proposals import ChangeProposed
from projections.queries.roster import as_join
from projections.queries.sheet_merge import fields_of, merged_changes
from projections.state import Proposal, State, UnreviewedEdits


def proposed_edit(state: State, made: ChangeProposed) -> Edit:
    """Return the edit that applies a proposed change. Whatever else has changed on the sheet meanwhile stays."""
    now = fields_of(as_join(state, state.fighters[made.fighter]))
    changes = merged_changes(fields_of(made.before), fields_of(made.after), now)
    return Edit(made.fighter, changes, reworded=made.reworded)


def version_of(waiting: Proposal | UnreviewedEdits) -> str:
    """Return a short text that is different once the player has changed something more."""
    sent = waiting.made if isinstance(waiting, Proposal) else waiting.edits
    return hashlib.sha256(msgspec.json.encode(sent, order="sorted")).hexdigest()[:16]


def check_version(state: State, answer: AnyAnswer, seen: str) -> None:
    """Refuse a bound answer whose sender read another change than the one that waits now."""
    proposed = isinstance(answer, AcceptProposal | DropProposal)
    waiting = state.proposals.get(answer.fighter) if proposed else state.unreviewed.get(answer.fighter)
    if waiting and version_of(waiting) != seen:
        raise Stale(f"{state.fighters[answer.fighter].name}’s change is not the one that you read. Read it again.")
