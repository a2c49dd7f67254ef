"""Contests. Each leg is an opposed overcome."""

from commands.decide.context import Context
from events import ids
from events.commands.contests import RemoveContest, StartContest
from events.commands.tasks import Overcome
from events.errors import Refused
from events.ids import ContestId
from events.story.contests import ContestRemoved, ContestStarted, LegScored
from events.values import other_side
from projections.fighter import Fighter
from projections.state import Contest
from projections.words import quoted
from rules import dice
from rules.skills import folded

MAX_CONTESTS = 10
_VICTORIES = {"tie": 0, "success": 1, "style": 2}


def contest_of(context: Context, contest_id: ContestId) -> Contest:
    if contest := context.state.contests.get(contest_id):
        return contest
    raise Refused("That contest is not running at this point.", "contest")


def start_contest(context: Context, command: StartContest) -> None:
    running = context.state.contests.values()
    if any(folded(each.name) == folded(command.name) for each in running):
        raise Refused(f"There is already a contest named {quoted(command.name)}.", "name")
    if len(running) >= MAX_CONTESTS:
        raise Refused(f"At most {MAX_CONTESTS} contests can run at once. Remove one first.")
    contest = ids.contest(context.action)
    context.set_hidden(contest, command.hidden)
    context.emit(ContestStarted(contest, command.name, command.victories))


def remove_contest(context: Context, command: RemoveContest) -> None:
    contest = contest_of(context, command.contest)
    context.emit(ContestRemoved(contest.id, contest.name))


def check_leg(context: Context, command: Overcome, contest: Contest) -> None:
    if contest.winner:
        raise Refused(f"The {contest.winner} have already won {quoted(contest.name)}.", "contest")
    if command.opponent is None or context.fighter(command.opponent).side == context.fighter(command.by).side:
        raise Refused("A leg of a contest takes an opponent on the other side.", "opponent")
    if command.zone or command.removes or command.toll:
        raise Refused("A leg of a contest only marks victories. It moves nobody and takes nothing away.", "contest")


def score_leg(context: Context, contest_id: ContestId, roller: Fighter, shifts: int) -> None:
    """Mark a leg's victories, unless the contest was won or removed while the leg was open."""
    contest = context.state.contests.get(contest_id)
    if contest is None or contest.winner:
        return
    side = roller.side if shifts > 0 else other_side(roller.side)
    victories = _VICTORIES[dice.outcome(abs(shifts))]
    score = contest.score | {side: contest.score[side] + victories}
    won = score[side] >= contest.goal
    context.emit(LegScored(contest.id, contest.name, side if shifts else None, victories, score, won))


def end_at_close(context: Context) -> None:
    context.emit(*(ContestRemoved(each.id, each.name) for each in context.state.contests.values()))
