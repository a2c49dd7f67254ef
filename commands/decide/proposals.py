"""A change to a sheet that waits for the GM."""

from commands.decide import fighter_edits, roster
from commands.decide.context import Context
from commands.request.parsing import changed_join
from events.commands.proposals import AcceptProposal, DropProposal, Propose
from events.commands.roster import Edit, Join
from events.errors import Refused
from events.story.proposals import ChangeProposed, ProposalAnswered
from events.story.roster import GmNotesWritten
from projections.queries.roster import as_join
from projections.queries.sheet_merge import fields_of, merged_changes
from projections.state import Fighter


def propose(context: Context, command: Propose) -> None:
    """Record a proposed change. It is tried out now, so that its sender hears of a fault, and not the GM."""
    fighter, trial = context.fighter(command.fighter), context.trial()
    fighter_edits.rewrite(trial, fighter, command.set)
    if any(isinstance(each, GmNotesWritten) for each in trial.events):  # a proposal is shown to the players
        raise Refused("A foe’s notes are the GM’s, who changes them with an edit.", "notes")
    if not trial.events:
        raise Refused("That would change nothing.", "set")
    now, bare = fields_of(as_join(context.state, fighter)), Join("", fighter.side)
    before = changed_join(bare, {name: now.get(name) for name in command.set})
    context.emit(ChangeProposed(fighter.id, before, changed_join(bare, command.set)))


def _waiting(context: Context, fighter: Fighter) -> ChangeProposed:
    proposal = context.state.proposals.get(fighter.id)
    if proposal is None or proposal.made is None:
        raise Refused(f"No change to {fighter.name}’s sheet is waiting.", "fighter")
    return proposal.made


def accept_proposal(context: Context, command: AcceptProposal) -> None:
    """Apply a proposed change. Whatever else has changed on the sheet meanwhile stays."""
    fighter = context.fighter(command.fighter)
    made, now = _waiting(context, fighter), fields_of(as_join(context.state, fighter))
    context.emit(ProposalAnswered(fighter.id, True))
    roster.edit(context, Edit(fighter.id, merged_changes(fields_of(made.before), fields_of(made.after), now)))


def drop_proposal(context: Context, command: DropProposal) -> None:
    context.emit(ProposalAnswered(_waiting(context, context.fighter(command.fighter)).fighter, False))
