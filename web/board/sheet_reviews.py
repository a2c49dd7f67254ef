"""The changes to sheets that wait for the GM. Each is tried out, so that it reads as what an answer would do now."""

from typing import Literal

from msgspec import Struct

from commands.decide import decide
from commands.decide.reverted_edits import reverting_edit
from commands.decide.sandbox import Sandbox
from commands.request.parsing import changed_join
from events import ids
from events.commands.proposals import AcceptProposal, TakeBackEdit
from events.commands.roster import Edit
from events.errors import Refused
from events.ids import FighterId
from events.story.aspects import AspectReworded
from projections.history.campaign_view import CampaignView
from projections.lens.visibility import Lens
from projections.queries.proposals import proposed_edit, version_of
from projections.queries.roster import as_join
from projections.queries.rule_sets import rules_in_force
from projections.timeline.sheet_comparison import ChangedPart, compare

# What a notice has room for. A longer change is read in a dialog.
SHORT_ROWS, SHORT_LENGTH = 3, 160


class SheetReview(Struct, frozen=True):
    """A change that is asked for (`proposal`), or that a player has made and the GM may take back (`edit`)."""

    kind: Literal["proposal", "edit"]
    fighter: FighterId
    name: str
    version: str
    differences: list[ChangedPart]
    obstacle: str | None  # why it cannot be agreed to, or taken back, as things stand

    @property
    def is_short(self) -> bool:
        text = "".join(f"{each.what}{each.before or ''}{each.after or ''}" for each in self.differences)
        return len(self.differences) <= SHORT_ROWS and len(text) <= SHORT_LENGTH


def waiting(lens: Lens) -> list[SheetReview]:
    """Return the proposed changes, and then the edits that still make a difference. Only a GM has any."""
    if not lens.seat.gm:
        return []
    view, state = lens.view, lens.view.state
    proposed = [
        _review(view, AcceptProposal(key), proposed_edit(state, each.made), version_of(each))
        for key, each in state.proposals.items()
        if each.made
    ]
    rules = rules_in_force(state, view.moment.ledger.usual_rules)
    edited = (
        _review(view, TakeBackEdit(key), reverting_edit(state, state.fighters[key], each, rules), version_of(each))
        for key, each in state.unreviewed.items()
    )
    return proposed + [each for each in edited if each.differences]


def _review(view: CampaignView, answer: AcceptProposal | TakeBackEdit, edit: Edit, version: str) -> SheetReview:
    """Try an answer out. If it would be refused, describe the `edit` that it stands for instead."""
    state, fighter, obstacle = view.state, view.state.fighters[answer.fighter], None
    now = as_join(state, fighter)
    try:
        events, after = decide(
            state, ids.action_at(view.moment.seq + 1), answer, Sandbox(state), usual=view.moment.ledger.usual_rules
        )
        then = as_join(after, after.fighters[fighter.id])
    except Refused as refusal:
        events, after, then, obstacle = (), state, changed_join(now, edit.set), str(refusal)
    reworded = {state.aspects[each.was].text: each.text for each in events if isinstance(each, AspectReworded)}
    aspects = (*state.aspects_on(fighter.id), *after.aspects_on(fighter.id))
    free = {each.text: sum(each.invokes.values()) for each in aspects}
    if isinstance(answer, AcceptProposal):
        return SheetReview(
            "proposal", fighter.id, fighter.name, version, compare(state, now, then, reworded, free), obstacle
        )
    differences = compare(state, then, now, {new: old for old, new in reworded.items()}, free)
    return SheetReview("edit", fighter.id, fighter.name, version, differences, obstacle)
