"""How events change the open contests."""

from msgspec.structs import replace

from events.story import contest as e
from projections.fold.fighter import with_fighter
from projections.state import Contest, Effort, State


def _with(state: State, contest: Contest) -> State:
    return replace(state, contests={**state.contests, contest.id: contest})


def _remember(state: State, fighter_id: str, habit: str, value: str) -> State:
    fighter = state.fighters[fighter_id]
    if fighter.habits.get(habit) == value:
        return state
    return with_fighter(state, replace(fighter, habits={**fighter.habits, habit: value}))


def evolve(state: State, event: e.ContestEvent) -> State:
    match event:
        case e.RollMade() | e.ModifiersApplied() | e.AspectInvoked():
            # One action roll serves every target of the attack.
            reached = state.sharing(event.contest) if event.role == "action" else [state.contests[event.contest]]
            for contest in reached:
                if contest.damage is None:
                    state = _with(state, rolled(contest, event))
            if isinstance(event, e.ModifiersApplied) and any(each.source == "recharge" for each in event.modifiers):
                return with_fighter(state, replace(state.fighters[event.fighter], penalty=0))
            if isinstance(event, e.RollMade) and reached[0].task is None:
                return _remember(state, event.fighter, f"{event.role} {reached[0].harm}", event.skill)
            return state
        case e.ContestEnded():
            return replace(state, contests={key: kept for key, kept in state.contests.items() if key != event.contest})
        case e.ContestResolved():
            for contest in state.sharing(event.contest):
                if contest.id != event.contest:
                    state = _with(state, replace(contest, served=len(contest.invokes)))
                elif event.traded:
                    state = _with(state, replace(contest, traded=True))
            return state
        case e.DamageWorked():
            return state
        case e.AttackDeclared():
            state = _with(state, Contest(event.contest, event.by, event.target, event.harm, event.weapon))
            return state if event.harm == "mental" else _remember(state, event.by, "weapon", event.weapon)
        case e.DamageDealt():
            return _with(state, replace(state.contests[event.contest], damage=event.damage))
        case e.DamageRolled():
            return _with(state, replace(state.contests[event.contest], damage_dice=event.dice))
        case e.HitDeclared():
            return _with(state, Contest(event.contest, event.by, event.target, event.harm))
        case e.TaskBegun():
            return _with(state, Contest(event.contest, event.by, event.opponent, task=event))
        case e.DifficultySet():
            return _with(state, replace(state.contests[event.contest], difficulty=event.difficulty))
        case e.ShareChanged():
            return _with(state, replace(state.contests[event.contest], share=event.share))
    raise TypeError(f"No fold for {event!r}")


def rolled(contest: Contest, event: e.RollMade | e.ModifiersApplied | e.AspectInvoked) -> Contest:
    effort = contest.action if event.role == "action" else contest.defense
    if isinstance(event, e.RollMade):
        effort = Effort(event.fighter, event.skill, event.dice, event.bonus)
    elif isinstance(event, e.AspectInvoked):
        contest = replace(contest, invokes=(*contest.invokes, event))
        if effort is None:
            return replace(contest, difficulty=(contest.difficulty or 0) + event.bonus)
        effort = replace(effort, dice=event.dice or effort.dice, invoked=effort.invoked + event.bonus)
    elif effort:
        effort = replace(effort, modifiers=event.modifiers)
    return replace(contest, action=effort) if event.role == "action" else replace(contest, defense=effort)
