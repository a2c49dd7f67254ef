"""Which changes wait for the GM."""

from typing import assert_never

from msgspec.structs import asdict, replace

from events.commands.roster import Join
from events.ids import FighterId
from events.story.points import PointsChanged
from events.story.proposals import AnyEvent, ChangeProposed, EditReported, EditsReviewed, ProposalAnswered
from projections.fold.state_updates import without
from projections.state import Proposal, SheetEdit, State, UnreviewedEdits


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case ChangeProposed():
            return replace(state, proposals={**state.proposals, event.fighter: Proposal(event.fighter, event)})
        case ProposalAnswered():
            return replace(state, proposals=without(state.proposals, event.fighter))
        case EditReported():
            waiting = state.unreviewed.get(event.fighter) or UnreviewedEdits(tuple(state.aspects_on(event.fighter)))
            reworded = {state.aspects[old].text: new for old, new in event.reworded.items()}
            edit = SheetEdit(own_parts(state, event.fighter), event.after, reworded)
            waiting = replace(waiting, edits=(*waiting.edits, edit))
            return replace(state, unreviewed={**state.unreviewed, event.fighter: waiting})
        case EditsReviewed():
            return replace(state, unreviewed=without(state.unreviewed, event.fighter))
        case _:
            assert_never(event)


def own_parts(state: State, key: FighterId) -> Join:
    """Return the parts of a sheet that its player may change. A foe's notes are the GM's, and are left out."""
    fighter = state.fighters[key]
    aspects = (each.text for each in state.aspects_on(key) if each.sort == "character" and each.id not in state.hidden)
    sheet = replace(fighter.sheet, notes="") if fighter.side == "opposition" else fighter.sheet
    return Join("", fighter.side, aspects=tuple(aspects), **asdict(sheet))


def note_refresh(state: State, event: PointsChanged) -> State:
    """Remember what a refresh gave to a fighter with unreviewed edits, since one of those may have raised it."""
    waiting = state.unreviewed.get(event.fighter)
    if waiting is None or event.why != "refresh":
        return state
    points = state.fighters[event.fighter].points
    waiting = replace(waiting, refreshes=(*waiting.refreshes, (points, points + event.delta)))
    return replace(state, unreviewed={**state.unreviewed, event.fighter: waiting})
