"""How events change the campaign around the fight."""

from msgspec.structs import replace

from events.story import campaign as e
from projections.fold.fighter import with_fighter
from projections.state import Chapter, Encounter, Fighter, State


def evolve(state: State, event: e.CampaignEvent) -> State:
    clock = state.clock
    match event:
        case e.Narrated() | e.RulingMade():
            return state
        case e.PoolChanged():
            return replace(state, pool=state.pool + event.delta)
        case e.PoolOwed():
            return replace(state, pool_owed=state.pool_owed + event.delta)
        case e.FighterJoined():
            return with_fighter(state, Fighter(event.fighter, event.name, event.side, event.numbered))
        case e.FighterRetired():
            return replace(
                state,
                fighters={key: kept for key, kept in state.fighters.items() if key != event.fighter},
                aspects={key: kept for key, kept in state.aspects.items() if kept.fighter != event.fighter},
            )
        case e.EncounterOpened():
            return replace(
                state,
                encounter=Encounter(
                    event.encounter, event.name, event.conflict, event.rules, event.preset, event.options
                ),
                chapters=(*state.chapters, Chapter(event.encounter, event.name, clock.session)),
                clock=replace(clock, scene=clock.scene + 1),
            )
        case e.ScenePassed():
            return replace(state, clock=replace(clock, scene=clock.scene + 1))
        case e.SessionBegan():
            return replace(state, clock=replace(clock, session=clock.session + 1))
        case e.MilestoneReached():
            return replace(state, clock=replace(clock, scenario=clock.scenario + event.ends_scenario))
        case e.FoeSaved():
            return replace(state, foes={**state.foes, event.foe.name: event.foe})
        case e.FoeForgotten():
            return replace(state, foes={name: kept for name, kept in state.foes.items() if name != event.name})
        case e.SecretHidden():
            return replace(state, hidden=state.hidden | {event.subject})
        case e.SecretRevealed():
            return replace(state, hidden=state.hidden - {event.subject})
    raise TypeError(f"No fold for {event!r}")
