"""Deciding: from the state, a bound command and dice to events. Guards come first, and dice only after them."""

from collections.abc import Callable
from typing import Any

from commands.decide import (
    absorb,
    aspects,
    attack,
    campaign,
    encounter,
    foes,
    invoke,
    roster,
    rulings,
    shields,
    tasks,
    turns,
    zones,
)
from commands.decide.context import Context, Roller
from events.base import StoryEvent
from events.commands import StoryCommand
from events.commands import rolls as c
from events.commands import roster as r
from events.commands import ruling as g
from events.commands import scene as s
from events.ids import ActionId
from projections.state import State

DECIDERS: dict[type[StoryCommand], Callable[[Context, Any], None]] = {
    r.Join: roster.join,
    r.Edit: roster.edit,
    r.Enter: roster.enter,
    r.Leave: roster.leave,
    r.Retire: roster.retire,
    r.SaveFoe: foes.save,
    r.AddFoe: foes.add,
    r.ForgetFoe: foes.forget,
    r.SplitMob: foes.split,
    r.MergeMobs: foes.merge,
    r.NewScene: campaign.new_scene,
    r.NewSession: campaign.new_session,
    r.Milestone: campaign.milestone,
    c.Attack: attack.attack,
    c.Hit: attack.hit,
    c.Defend: attack.defend,
    c.Divide: attack.divide,
    c.Resolve: tasks.resolve,
    c.Absorb: absorb.absorb,
    c.Invoke: invoke.invoke,
    c.Cancel: invoke.cancel,
    c.Overcome: tasks.overcome,
    c.CreateAdvantage: tasks.create_advantage,
    c.PlainRoll: tasks.roll,
    c.Treat: tasks.treat,
    c.Recharge: shields.recharge,
    c.RepairShield: shields.repair,
    s.RecoverArmor: shields.recover_armor,
    s.Open: encounter.open_encounter,
    s.Close: encounter.close,
    s.Concede: encounter.concede,
    s.NextTurn: turns.next_turn,
    s.NextExchange: turns.next_exchange,
    s.GiveTurn: turns.give_turn,
    s.Reorder: turns.reorder,
    s.FullDefense: turns.full_defense,
    s.MapZone: zones.map_zone,
    s.RemoveZone: zones.remove_zone,
    s.Move: zones.move,
    s.AddAspect: aspects.add,
    s.RemoveAspect: aspects.remove,
    s.HandOver: aspects.hand_over,
    s.Compel: aspects.compel,
    s.FatePoint: aspects.fate_point,
    s.Narrate: aspects.narrate,
    g.SetBox: rulings.set_box,
    g.SetSlot: rulings.set_slot,
    g.SetPoints: rulings.set_points,
    g.SetBoosts: rulings.set_boosts,
    g.SetInvokes: rulings.set_invokes,
    g.SetMob: rulings.set_mob,
    g.SetStatus: rulings.set_status,
    g.SetZone: rulings.set_zone,
    g.Hide: rulings.hide,
    g.Reveal: rulings.reveal,
}


def decide(
    state: State, action: ActionId, command: StoryCommand, roller: Roller
) -> tuple[tuple[StoryEvent, ...], State]:
    """The events, and the state after them."""
    context = Context(state, action, roller)
    DECIDERS[type(command)](context, command)
    return tuple(context.events), context.state
