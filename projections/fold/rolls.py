"""How events change the open rolls."""

from msgspec.structs import replace

from events.story import rolls as e
from projections.fold.fighter import with_fighter
from projections.state import Effort, OpenRoll, State


def _with(state: State, roll: OpenRoll) -> State:
    return replace(state, open_rolls={**state.open_rolls, roll.id: roll})


def _remember(state: State, fighter_id: str, habit: str, value: str) -> State:
    fighter = state.fighters[fighter_id]
    if fighter.habits.get(habit) == value:
        return state
    return with_fighter(state, replace(fighter, habits={**fighter.habits, habit: value}))


def evolve(state: State, event: e.RollEvent) -> State:
    match event:
        case e.RollMade() | e.ModifiersApplied() | e.AspectInvoked():
            # One action roll serves every target of the attack.
            reached = state.sharing(event.roll) if event.role == "action" else [state.open_rolls[event.roll]]
            for roll in reached:
                if roll.damage is None:
                    state = _with(state, rolled(roll, event))
            if isinstance(event, e.ModifiersApplied) and any(each.source == "recharge" for each in event.modifiers):
                return with_fighter(state, replace(state.fighters[event.fighter], penalty=0))
            if isinstance(event, e.RollMade) and reached[0].task is None:
                return _remember(state, event.fighter, f"{event.role} {reached[0].harm}", event.skill)
            return state
        case e.RollEnded():
            return replace(state, open_rolls={key: kept for key, kept in state.open_rolls.items() if key != event.roll})
        case e.RollResolved():
            for roll in state.sharing(event.roll):
                if roll.id != event.roll:
                    state = _with(state, replace(roll, served=len(roll.invokes)))
                elif event.traded:
                    state = _with(state, replace(roll, traded=True))
            return state
        case e.DamageWorked():
            return state
        case e.AttackDeclared():
            state = _with(state, OpenRoll(event.roll, event.by, event.target, event.harm, event.weapon))
            return state if event.harm == "mental" else _remember(state, event.by, "weapon", event.weapon)
        case e.DamageDealt():
            return _with(state, replace(state.open_rolls[event.roll], damage=event.damage))
        case e.DamageRolled():
            return _with(state, replace(state.open_rolls[event.roll], damage_dice=event.dice))
        case e.HitDeclared():
            return _with(state, OpenRoll(event.roll, event.by, event.target, event.harm))
        case e.TaskBegun():
            return _with(state, OpenRoll(event.roll, event.by, event.opponent, task=event))
        case e.DifficultySet():
            return _with(state, replace(state.open_rolls[event.roll], difficulty=event.difficulty))
        case e.ShareChanged():
            return _with(state, replace(state.open_rolls[event.roll], share=event.share))
    raise TypeError(f"No fold for {event!r}")


def rolled(roll: OpenRoll, event: e.RollMade | e.ModifiersApplied | e.AspectInvoked) -> OpenRoll:
    effort = roll.action if event.role == "action" else roll.defense
    if isinstance(event, e.RollMade):
        effort = Effort(event.fighter, event.skill, event.dice, event.bonus)
    elif isinstance(event, e.AspectInvoked):
        roll = replace(roll, invokes=(*roll.invokes, event))
        if effort is None:
            return replace(roll, difficulty=(roll.difficulty or 0) + event.bonus)
        effort = replace(effort, dice=event.dice or effort.dice, invoked=effort.invoked + event.bonus)
    elif effort:
        effort = replace(effort, modifiers=event.modifiers)
    return replace(roll, action=effort) if event.role == "action" else replace(roll, defense=effort)
