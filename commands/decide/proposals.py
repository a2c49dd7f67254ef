"""A change to a sheet that waits for the GM: one that is proposed, or one that a player has made already."""

from commands.decide import fighter_edits, roster
from commands.decide.context import Context
from commands.decide.reverted_edits import restore_free_invokes, reverting_edit
from commands.request.parsing import changed_join
from events.commands.proposals import AcceptProposal, DropProposal, KeepEdit, Propose, TakeBackEdit
from events.commands.roster import Edit, Join
from events.errors import Refused
from events.story.aspects import AspectReworded
from events.story.proposals import ChangeProposed, EditReported, EditsReviewed, ProposalAnswered
from events.story.roster import GmNotesWritten
from projections.fighter import Fighter
from projections.fold.proposals import own_parts
from projections.queries.proposals import proposed_edit
from projections.queries.roster import as_join
from projections.queries.sheet_merge import fields_of
from projections.state import UnreviewedEdits


def propose(context: Context, command: Propose) -> None:
    """Record a proposed change. It is tried out now, so that its sender hears of a fault, and not the GM."""
    fighter, trial = context.fighter(command.fighter), context.trial()
    fighter_edits.rewrite(trial, fighter, command.set, reworded=command.reworded)
    if any(isinstance(each, GmNotesWritten) for each in trial.events):  # a proposal is shown to the players
        raise Refused("A foe’s notes are the GM’s, who changes them with an edit.", "notes")
    if not trial.events:
        raise Refused("That would change nothing.", "set")
    now, bare = fields_of(as_join(context.state, fighter)), Join("", fighter.side)
    before = changed_join(bare, {name: now.get(name) for name in command.set})
    context.emit(ChangeProposed(fighter.id, before, changed_join(bare, command.set), command.reworded))


def _waiting(context: Context, fighter: Fighter) -> ChangeProposed:
    proposal = context.state.proposals.get(fighter.id)
    if proposal is None or proposal.made is None:
        raise Refused(f"No change to {fighter.name}’s sheet is waiting.", "fighter")
    return proposal.made


def accept_proposal(context: Context, command: AcceptProposal) -> None:
    made = _waiting(context, context.fighter(command.fighter))
    context.emit(ProposalAnswered(made.fighter, True))
    roster.edit(context, proposed_edit(context.state, made))


def drop_proposal(context: Context, command: DropProposal) -> None:
    context.emit(ProposalAnswered(_waiting(context, context.fighter(command.fighter)).fighter, False))


def edit(context: Context, command: Edit) -> None:
    """Edit a sheet, and report the edit first if it is for the GM to review."""
    if command.review:
        _report(context, command)
    roster.edit(context, command)


def _report(context: Context, command: Edit) -> None:
    fighter, trial = context.fighter(command.fighter), context.trial()
    roster.edit(trial, command)
    after = own_parts(trial.state, fighter.id)
    if after != own_parts(context.state, fighter.id):
        reworded = {each.was: each.text for each in trial.events if isinstance(each, AspectReworded) and not each.slot}
        context.emit(EditReported(fighter.id, after, reworded))


def _unreviewed(context: Context, fighter: Fighter) -> UnreviewedEdits:
    if waiting := context.state.unreviewed.get(fighter.id):
        return waiting
    raise Refused(f"No edit of {fighter.name}’s sheet is waiting to be reviewed.", "fighter")


def keep_edit(context: Context, command: KeepEdit) -> None:
    _unreviewed(context, context.fighter(command.fighter))
    context.emit(EditsReviewed(command.fighter, True))


def take_back_edit(context: Context, command: TakeBackEdit) -> None:
    fighter, before = context.fighter(command.fighter), context.state
    waiting = _unreviewed(context, fighter)
    context.emit(EditsReviewed(fighter.id, False))
    reverting = reverting_edit(before, fighter, waiting, context.in_force)
    roster.edit(context, reverting)
    kept = {each.text for each in before.aspects_on(fighter.id)}.union(reverting.reworded.values())
    restore_free_invokes(context, fighter, [each for each in waiting.aspects if each.text not in kept])
