"""Starting a plan, and calling its waves. `start_plan` has the actions that follow."""

from commands.decide.context import Context
from events.commands.plans import Reinforce, Start
from events.errors import Refused
from events.story.plans import PlanStarted, WaveCalled
from projections.queries.name_lookup import choose_from
from projections.queries.plans import waiting_waves
from projections.words import quoted
from rules.skills import folded


def start(context: Context, command: Start) -> None:
    if fight := context.state.fight:
        raise Refused(f"“{fight.name}” is still open. Close it first.")
    if command.plan is None:
        raise Refused("A prepared encounter can only be started now, and not put into the past.")
    context.emit(PlanStarted(command.plan))


def reinforce(context: Context, command: Reinforce) -> None:
    waiting = waiting_waves(context.state)
    wave = next((each for each in waiting if folded(each) == folded(command.wave)), None)
    if wave is None:
        raise Refused(
            f"No wave {quoted(command.wave)} is waiting in {quoted(context.fight.name)}.{choose_from(waiting)}", "wave"
        )
    context.emit(WaveCalled(wave))
