"""Checking a new command before it is decided: its names, its sender, the limits, and what its sender saw."""

from msgspec.structs import replace

from commands.decide.start_plan import written_out
from commands.request import permissions
from commands.request.binding import bind
from commands.request.capacity import check_capacity
from commands.request.rule_choice import with_rules_written_out
from events import ids
from events.commands import StoryCommand
from events.commands.encounter import Open
from events.commands.harm import Absorb
from events.commands.plans import Start
from events.commands.points import OfferCompel
from events.commands.proposals import AnyAnswer
from events.commands.rolls import Accept, Defend, Resolve
from events.commands.roster import Edit
from events.commands.story import roll_of
from events.commands.tasks import Overcome
from events.commands.turns import NextTurn
from events.commands.zones import BoardVehicle
from events.errors import Changed, Refused, Stale
from events.ids import FighterId, RollId
from projections.history.ledger import Seat
from projections.lens.visibility import Lens
from projections.open_rolls import OpenHit, OpenRoll, OpenTask
from projections.queries.plans import plan_named
from projections.queries.proposals import check_version
from projections.queries.roll_defaults import awaited_fighter, usual_defender
from projections.queries.tasks import open_leg
from projections.queries.turns import next_up, still_to_go
from projections.queries.zones import is_held_against
from projections.state import State
from projections.timeline import timeline


def admit(lens: Lens, state: State, command: StoryCommand, own: RollId | None) -> StoryCommand:
    """Return the command with its names bound to ids, or refuse it.

    Names are looked up in what the seat sees, so a guess at a secret fails like any wrong name.
    """
    seen = lens.state(state)
    if isinstance(command, Open):
        command = with_rules_written_out(lens.view.moment.ledger, command)
    try:
        bound = bind(seen, command, own)
    except Stale:
        raise too_late(lens, roll_of(command) or RollId("")) from None
    bound = _with_senders_fighter(lens.seat, seen, bound)
    permissions.check_bound(lens.seat, seen, bound)
    check_capacity(lens.seat, seen, bound)
    _check_in_sight(lens.seat, seen, bound)
    if isinstance(bound, Defend) and bound.stunts and not bound.by and bound.attack:
        # The stunts are those of the crew member whom the sender sees, even if a hidden one comes first.
        roll = seen.open_rolls[bound.attack]
        if (target := seen.fighter(roll.target)) and target.crew:
            return replace(bound, by=usual_defender(seen, target, roll.by, bound.skill, bound.stunts).id)
    if isinstance(bound, Edit) and not lens.seat.gm:
        return replace(bound, review=True)
    if isinstance(bound, AnyAnswer) and isinstance(command, AnyAnswer) and command.seen and lens.seat.gm:
        check_version(state, bound, command.seen)
    if isinstance(bound, Start):
        return replace(bound, plan=written_out(state, plan_named(lens.view.moment.ledger, bound.prepared)))
    match command:
        case NextTurn(seen=str(whose)) if whose and seen.fight:
            if seen.fight.turn != bind(seen, NextTurn(FighterId(whose))).to:
                raise Stale("The turn has already moved on.")
        case Resolve(seen=int(expected)) | Accept(seen=int(expected)) | Absorb(seen=int(expected)) if (
            roll_id := roll_of(bound)
        ):
            _check_unchanged(lens, state.open_rolls[roll_id], command, expected)
    if isinstance(bound, NextTurn) and any(each.id == bound.to for each in next_up(seen)) and not still_to_go(seen):
        # The exchange only seems to be over. A refusal would say so, and the GM simply gets the turn.
        return replace(bound, to=None) if still_to_go(state) else bound
    return bound


def _check_in_sight(seat: Seat, seen: State, bound: StoryCommand) -> None:
    """Refuse what something in the sender's sight stands in the way of. A decider would give a hidden one away."""
    match bound:
        case Overcome() if bound.contest and open_leg(seen, bound.contest):
            raise Refused("A leg of this contest is still open. Finish or cancel it first.", "contest")
        case BoardVehicle() if not seat.gm:
            if is_held_against(seen, vehicle := seen.fighters[bound.vehicle], seen.fighters[bound.by]):
                raise Refused(f"The other side is crewing {vehicle.name}. Ask the GM what it takes.", "vehicle")


def _with_senders_fighter(seat: Seat, seen: State, bound: StoryCommand) -> StoryCommand:
    """Fill in the `by` that a player left out: who proposes a compel, or which of a vehicle's crew defends it."""
    match bound:
        case OfferCompel(by=None) if not seat.gm:
            held = [each for each in seat.fighters if each in seen.fighters]
            return replace(bound, by=bound.fighter if bound.fighter in held else next(iter(held), None))
        case Defend(by=None, usual=True) if bound.attack:
            roll = seen.open_rolls[bound.attack]
            crew = awaited_fighter(seen, roll)
            if roll.stage == "defend" and seat.holds(crew) and not seat.holds(roll.target):
                return replace(bound, by=crew)
    return bound


def _check_unchanged(lens: Lens, roll: OpenRoll, step: Resolve | Accept | Absorb, expected: int) -> None:
    """Refuse a step whose sender saw other shifts, or other damage, than the roll has now."""
    if isinstance(step, Absorb):
        what, now = "damage", None if isinstance(roll, OpenTask) else roll.damage
    elif isinstance(roll, OpenHit) or roll.stage == "absorb":
        raise too_late(lens, roll.id)
    else:
        what, now = "shifts", roll.shifts
    if now is not None and now != expected:
        raise Changed(what, expected, now)


def too_late(lens: Lens, roll: RollId) -> Refused:
    """Return the refusal for a step on a roll that has moved on. It says who was quicker, and what they did."""
    steps = map(lens.view.standing, reversed(lens.view.history.steps_of_roll(ids.opener(roll))))
    last = next((seen for step in steps if step and (seen := lens.action(step))), None)
    if last is None:
        return Refused("That roll is not open.", "attack")
    return Stale(f"Already done by {lens.seat_name(last.by, last.seq)}: {timeline.sentence(lens, last)}")
