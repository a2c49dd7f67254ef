"""Opening an encounter, conceding it, and closing it."""

from commands.decide import campaign, compel_offers, hooks
from commands.decide.context import Context
from commands.decide.roster import bring_in, check_not_wiped_out
from commands.request.parsing import options_of
from events.commands.campaign import NewSession
from events.commands.encounter import Close, Concede, Open
from events.errors import Refused
from events.story.aspects import AspectRemoved, BoostsChanged
from events.story.encounter import EncounterClosed, EncounterJudged, EncounterOpened, TermsAgreed
from events.story.harm import StressCleared
from events.story.points import PointsChanged, PointsOwed, PoolChanged, PoolOwed
from events.story.roster import FighterRetired, StatusChanged
from events.story.turns import FullDefenseEnded
from projections.queries.harm import concession_blocker
from projections.queries.points import is_paid_points, is_pc
from projections.queries.roster import usual_party
from projections.state import Fighter
from rules.stress import STANDARD_TRACKS


def open(context: Context, command: Open) -> None:
    state = context.state
    if state.fight:
        raise Refused(f"“{state.fight.name}” is still open. Close it first.")
    context.no_open_rolls("opening an encounter")
    party = usual_party(state) if command.party is None else [context.fighter(each) for each in command.party]
    for fighter in party:
        check_not_wiped_out(fighter)
    if command.new_session:
        campaign.new_session(context, NewSession())
    context.emit(
        EncounterOpened(
            context.action, command.name, command.conflict, context.rules.version, command.preset, options_of(command)
        )
    )
    # Nameless and numbered fighters from earlier fights are retired, so that the next Grunt is Grunt 1 again.
    for fighter in state.fighters.values():
        if (fighter.nameless or fighter.numbered) and fighter.encounter and fighter not in party:
            compel_offers.drop(context, fighter.id, "lapsed")
            context.emit(FighterRetired(fighter.id))
    if state.pool != state.pool_owed:
        context.emit(PoolChanged(state.pool_owed - state.pool, "start"))
    if state.pool_owed:
        context.emit(PoolOwed(-state.pool_owed))
    bring_in(context, *(context.fighter(each.id) for each in party))


def concede(context: Context, command: Concede) -> None:
    fighter = context.active(command.by)
    if blocker := concession_blocker(context.state, fighter):
        raise Refused(blocker)
    context.emit(StatusChanged(fighter.id, "conceded"))
    if command.terms:
        context.emit(TermsAgreed(fighter.id, command.terms))


def close(context: Context, command: Close) -> None:
    fight = context.fight
    context.no_open_rolls("closing the encounter")
    context.emit(EncounterClosed())
    if command.winner or command.summary:
        context.emit(EncounterJudged(command.winner, command.summary))
    for fighter in context.state.fighters.values():
        if fighter.owed:
            context.emit(
                PointsOwed(fighter.id, -fighter.owed), PointsChanged(fighter.id, fighter.owed, "hostile_invoke")
            )
        if fighter.encounter == fight.id:
            _pay_concession(context, fighter, fight.id)
            _clear_scene_state(context, fighter)
    passing = (each for each in context.state.aspects.values() if each.sort == "situation" and not each.lasting)
    context.emit(*(AspectRemoved(each.id, each.text) for each in passing))
    hooks.run(hooks.on_encounter_close, context)


def _pay_concession(context: Context, fighter: Fighter, encounter: str) -> None:
    if fighter.status == "conceded" and is_paid_points(fighter, context.rules):
        due = 1 + sum(each.taken_in == encounter for each in context.state.consequences(fighter.id).values())
        if is_pc(fighter, context.rules):
            context.emit(PointsChanged(fighter.id, due, "concession"))
        else:
            unseen = fighter.id in context.state.hidden and context.rules.hidden_foes_concede_unseen
            context.emit(PoolOwed(due, fighter.id if unseen else None))


def _clear_scene_state(context: Context, fighter: Fighter) -> None:
    for name in STANDARD_TRACKS:
        if name in fighter.tracks and (marked := fighter.tracks[name].marked):
            context.emit(StressCleared(fighter.id, name, tuple(sorted(marked))))
    if fighter.boosts:
        context.emit(BoostsChanged(fighter.id, -fighter.boosts))
    if fighter.guard is not None:
        context.emit(FullDefenseEnded(fighter.id))
