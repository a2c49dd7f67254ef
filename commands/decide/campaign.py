"""Time passing between encounters, and the recovery that comes with it."""

from commands.decide import compel_offers
from commands.decide.consequences import clear
from commands.decide.context import Context
from events import ids
from events.commands.campaign import Advance, Milestone, NewScene, NewSession
from events.errors import Refused
from events.story.aspects import AspectCreated
from events.story.campaign import MilestoneReached, MilestoneTaken, ScenePassed, SessionBegan
from events.story.harm import ConsequenceTreated
from events.story.points import PointsChanged
from projections.queries.points import is_pc
from projections.queries.recovery import clears_with, frees_extreme, treated_by_scenario_end
from projections.state import Aspect
from rules.slots import Span


def recover(context: Context, span: Span) -> None:
    """Clear the consequences that heal as a scene, session or scenario ends."""
    for aspect in context.state.aspects.values():
        if aspect.slot and clears_with(context.state, aspect, span, context.rules):
            clear(context, aspect)


def new_scene(context: Context, command: NewScene) -> None:
    if context.state.fight:
        raise Refused("The open encounter is this scene. Close it first.")
    context.emit(ScenePassed())
    recover(context, "scene")


def new_session(context: Context, command: NewSession) -> None:
    recover(context, "session")
    compel_offers.lapse_before_refresh(context)
    context.emit(SessionBegan())
    for fighter in context.state.fighters.values():
        if is_pc(fighter, context.rules) and fighter.points < fighter.sheet.refresh:
            context.emit(PointsChanged(fighter.id, fighter.sheet.refresh - fighter.points, "refresh"))


def milestone(context: Context, command: Milestone) -> None:
    ends_scenario = command.size != "minor"
    if ends_scenario:
        recover(context, "scenario")
    context.emit(MilestoneReached(command.size, ends_scenario))
    for aspect in context.state.aspects.values():
        if aspect.slot == "extreme" and frees_extreme(aspect, command.size, context.rules):
            _settle_extreme(context, aspect)
        elif (
            ends_scenario
            and aspect.slot
            and aspect.fighter
            and treated_by_scenario_end(context.state, aspect, context.rules)
        ):
            context.emit(ConsequenceTreated(aspect.id, aspect.text, aspect.fighter, aspect.slot))


def _settle_extreme(context: Context, aspect: Aspect) -> None:
    """Free an extreme consequence's slot, and keep its text as one of the character's own aspects."""
    clear(context, aspect)
    owner = context.fighter(aspect.fighter)
    had = any(each.sort == "character" and each.text == aspect.text for each in context.state.aspects_on(owner.id))
    if context.rules.extremes_become_aspects and not had:
        kept = ids.character_aspect(context.action, aspect.id)
        context.emit(AspectCreated(kept, aspect.text, "character", owner.id))


def advance(context: Context, command: Advance) -> None:
    fighter = context.fighter(command.fighter)
    if not context.state.milestones:
        raise Refused("The party has reached no milestone yet.")
    if not (due := context.state.milestone_due(fighter.id)):
        raise Refused(f"{fighter.name} has already taken the last milestone.", "fighter")
    context.emit(MilestoneTaken(fighter.id, due.size))


def recover_after_scene(context: Context) -> None:
    recover(context, "scene")
