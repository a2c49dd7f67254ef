"""Time passing between encounters, and the recovery that comes with it."""

from commands.decide.context import Context
from events.commands.campaign import Milestone, NewScene, NewSession
from events.errors import Refused
from events.story.campaign import MilestoneReached, ScenePassed, SessionBegan
from events.story.harm import ConsequenceCleared
from events.story.points import PointsChanged
from rules.stress import SLOTS, Span


def recover(context: Context, span: Span) -> None:
    """Call it as a span ends. It clears what was treated before that span began."""
    now = getattr(context.state.clock, span)
    for aspect in context.state.aspects.values():
        rested = aspect.treated and getattr(aspect.treated, span) < now
        if rested and aspect.fighter and aspect.slot and SLOTS[aspect.slot].clears_after == span:
            context.emit(ConsequenceCleared(aspect.id, aspect.text, aspect.fighter, aspect.slot))


def new_scene(context: Context, command: NewScene) -> None:
    if context.state.fight:
        raise Refused("The open encounter is this scene. Close it first.")
    context.emit(ScenePassed())
    recover(context, "scene")


def new_session(context: Context, command: NewSession) -> None:
    recover(context, "session")
    context.emit(SessionBegan())
    for fighter in context.state.fighters.values():
        if fighter.side == "players" and fighter.points < fighter.sheet.refresh:
            context.emit(PointsChanged(fighter.id, fighter.sheet.refresh - fighter.points, "refresh"))


def milestone(context: Context, command: Milestone) -> None:
    ends_scenario = command.size != "minor"
    if ends_scenario:
        recover(context, "scenario")
    context.emit(MilestoneReached(command.size, ends_scenario))
    for aspect in context.state.aspects.values():
        if command.size == "major" and aspect.slot == "extreme" and aspect.fighter:
            context.emit(ConsequenceCleared(aspect.id, aspect.text, aspect.fighter, "extreme"))
