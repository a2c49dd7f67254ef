"""What a player's seat may do. Whatever is not listed here is the GM's."""

from events.commands import Command
from events.commands import rolls as c
from events.commands import scene as s
from events.commands.ledger import Dispute, Redo, Undo
from events.errors import Forbidden
from projections.history.ledger import Seat
from projections.state import State

_OWN_ACTIONS = (
    c.Attack | c.Overcome | c.CreateAdvantage | c.PlainRoll | c.Recharge | c.RepairShield | c.Treat | c.Invoke
    | s.FullDefense | s.Concede | s.RecoverArmor | s.Move | s.HandOver
)  # fmt: skip
_OTHERS = (
    c.Hit | c.Defend | c.Divide | c.Resolve | c.Absorb | s.NextTurn | s.FatePoint | s.AddAspect | s.Narrate
    | Undo | Redo | Dispute
)  # fmt: skip


def check_kind(seat: Seat, command: Command) -> None:
    if seat.spectator:
        raise Forbidden("This seat is for watching. Ask the GM for a fighter.")
    if not seat.gm and (not isinstance(command, _OWN_ACTIONS | _OTHERS) or getattr(command, "hidden", False)):
        raise Forbidden("Only the GM can do that.")


def _actor(state: State, command: Command) -> str | None:
    """The fighter whose player may send this bound command. None leaves it to the GM."""
    if isinstance(command, _OWN_ACTIONS):
        return command.by
    if isinstance(command, c.FollowUp):
        roll = state.open_rolls[command.attack or ""]
        if isinstance(command, c.Divide | c.Resolve):
            return roll.by
        if isinstance(command, c.Defend):
            target = state.fighters.get(roll.target or "")
            fair = not command.difficulty and target is not None and target.side == "players"
            return (command.skill and command.by) or roll.target if fair or not command.by else None
        return roll.target
    match command:
        case c.Hit(by=None):
            return command.target
        case s.NextTurn() if state.fight:
            return state.fight.turn
        case s.FatePoint() if command.change < 0:
            return command.fighter
    return None


def check_bound(seat: Seat, state: State, command: Command) -> None:
    """`state` is what the seat sees."""
    if seat.gm or isinstance(command, s.Narrate):
        return
    if isinstance(command, s.AddAspect):
        if command.free_invokes:
            raise Forbidden("Only the GM can give free invokes without a roll. Create an advantage instead.")
        return
    if isinstance(command, c.Defend) and command.difficulty:
        raise Forbidden("Only the GM can set a difficulty.")
    actor = _actor(state, command)
    if not seat.holds(actor):
        owner = state.fighters.get(actor or "")
        raise Forbidden(f"That is for {owner.name}’s player or the GM to do." if owner else "Only the GM can do that.")
    if any(state.fighters[helper].side != "players" for helper in getattr(command, "helpers", ())):
        raise Forbidden("Only the GM can have the opposition help.")
