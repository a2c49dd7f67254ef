"""What a player's seat may do. A command is the GM's unless its `sender` says otherwise."""

from typing import assert_never

from events.commands.base import Command, Sender, SkillRoll
from events.commands.harm import Absorb
from events.commands.notes import Narrate
from events.commands.points import AnswerCompel, WithdrawCompel
from events.commands.rolls import Defend
from events.commands.story import FollowUp
from events.commands.weapons import Restock
from events.commands.zones import Move
from events.errors import Forbidden
from events.field_markers import GmSets, Trait
from events.ids import FighterId
from events.introspection import marked
from projections.history.ledger import Seat
from projections.open_rolls import OpenAttack
from projections.queries.roll_defaults import usual_defender
from projections.queries.zones import active_crew
from projections.state import State

_GM_ONLY = "Only the GM can do that."


def check_sender(seat: Seat, kind: type[Command] | None = None) -> None:
    """Refuse a spectator, or a player who sends a GM's command. It can run before the request's body is read."""
    if seat.spectator:
        raise Forbidden("This seat is for watching. Ask the GM for a fighter.")
    if kind and not seat.gm and kind.sender is Sender.NONE:
        raise Forbidden(_GM_ONLY)


def check_kind(seat: Seat, command: Command) -> None:
    """Refuse a command, or a value of one of its fields, that is only the GM's to send."""
    check_sender(seat, type(command))
    for each in () if seat.gm else marked(type(command), GmSets):
        if (rule := each.shape.mark(GmSets)) and rule.when(getattr(command, each.name)):
            raise Forbidden(rule.refusal)


def _actor(state: State, command: Command) -> FighterId | None:
    """Return the fighter whose player may send this bound command, or None if only the GM may."""
    roll = state.open_rolls[command.attack] if isinstance(command, FollowUp) and command.attack else None
    match command.sender:
        case Sender.ACTING | Sender.BETWEEN_FIGHTS:
            (acting,) = marked(type(command), Trait.ACTING)
            return FighterId(getattr(command, acting.name))
        case Sender.TURN:
            return state.fight.turn if state.fight else None
        case Sender.ROLLER:
            return roll.by if roll else None
        case Sender.TARGET:
            return roll.target if roll else None
        case Sender.PROPOSER:
            assert isinstance(command, WithdrawCompel)
            return offer.by if (offer := state.compels.get(command.fighter)) else None
        case Sender.DEFENDER:
            assert roll and isinstance(command, Defend)
            target = state.fighter(roll.target)
            if command.by and not (target and target.side == "players"):
                return None
            if target and command.stunts and not command.by:  # a stunt of the crew's is theirs to spend
                return usual_defender(state, target, roll.by, command.skill, command.stunts).id
            return command.by if command.by and (command.skill or command.usual) else roll.target
        case Sender.NONE | Sender.ANY:
            return None
        case _:
            assert_never(command.sender)


def _attacker_of_mob(state: State, command: Command) -> FighterId | None:
    """Return the attacker, if they may send this plain step for nameless foes, who have no choice to make."""
    if not isinstance(command, Defend | Absorb) or not command.attack:
        return None
    roll = state.open_rolls[command.attack]
    plain = command in (Defend(attack=roll.id, usual=True), Absorb(attack=roll.id))
    return roll.by if plain and isinstance(roll, OpenAttack) and state.fighters[roll.target].nameless else None


def check_bound(seat: Seat, state: State, command: Command) -> None:
    """Refuse a bound command that is for another seat's fighter. `state` is what the seat sees."""
    if isinstance(command, Narrate) and command.speaker and not seat.holds(command.speaker):
        raise Forbidden("You can speak only as a fighter of your own.")
    if seat.gm or command.sender is Sender.ANY:
        return
    actor = _actor(state, command)
    drives = isinstance(command, Move) and any(
        seat.holds(each.id) for each in active_crew(state, state.fighters[command.by])
    )
    if not (drives or seat.holds(actor) or seat.holds(_attacker_of_mob(state, command))):
        owner = state.fighter(actor)
        raise Forbidden(f"That is for {owner.name}’s player or the GM to do." if owner else _GM_ONLY)
    if command.sender is Sender.BETWEEN_FIGHTS and actor and state.is_fighting(actor):
        if isinstance(command, Restock):
            raise Forbidden("During a fight or a scene, only the GM can restock a weapon.")
        raise Forbidden("Only the GM can change a sheet during a fight or a scene. Propose the change instead.")
    if isinstance(command, AnswerCompel) and (offer := state.compels.get(command.fighter)) and offer.by == actor:
        raise Forbidden("You proposed that compel, so it is for the GM to answer.")
    if isinstance(command, SkillRoll) and any(state.fighters[each].side != "players" for each in command.helpers):
        raise Forbidden("Only the GM can have the opposition help.")
