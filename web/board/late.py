"""What could have been added to a roll that is already settled: an invoke, or a stunt."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct

from events import ids
from events.commands.base import SkillRoll, TaskRoll
from events.ids import ActionId, FighterId, RollId
from events.story.base import RollEvent
from events.story.rolls import RollMade, RollResolved
from projections.fold import fold
from projections.history import story
from projections.history.story import Action, Step
from projections.lens.visibility import Lens
from projections.queries.points import spendable
from projections.state import OpenAttack, OpenRoll, OpenTask
from projections.words import quoted
from rules.skills import signed
from web.board import invoking
from web.forms.model import Asking, Values


class Offer(Struct, frozen=True):
    key: str  # tells it from the roll's other offers
    by: FighterId  # who rolled, and would pay
    label: str
    cost: str
    correction: Values


def opener_of(action: Action) -> ActionId:
    """The first action of the roll that this one is part of, or else itself."""
    return next((ids.opener(each.roll) for each in action.events if isinstance(each, RollEvent)), action.id)


def offers(lens: Lens, opener: ActionId) -> list[Offer]:
    """For the fighters in this seat's hands, the likeliest first, from what the seat could see at the time."""
    table = lens.table
    found: dict[str, Offer] = {}
    members = set(table.history.index.rolls.get(opener, ()))
    steps = [each for each in story.split(table.moment.step, opener)[1] if each.action.id in members]
    for step in steps:
        for result in (each for each in step.action.events if isinstance(each, RollResolved)):
            before = takewhile(lambda each: not isinstance(each, RollResolved), step.action.events)
            seen = lens.at(step.action.id).state(fold(story.state_after(step.previous), before))
            if isinstance(roll := seen.open_rolls.get(result.roll), OpenAttack | OpenTask):
                for offer in _on_roll(Asking(seen, lens.seat, live=False), roll, step, steps):
                    found.setdefault(offer.key, offer)
    return list(found.values())


def _on_roll(asking: Asking, roll: OpenAttack | OpenTask, settled: Step, steps: list[Step]) -> Iterator[Offer]:
    for role, effort in (("action", roll.action), ("defense", roll.defense)):
        fighter = asking.state.fighter(effort.fighter if effort else None)
        if not (effort and fighter and asking.seat.holds(fighter.id)):
            continue
        made = next(each.action for each in reversed(steps) if _rolls(each.action, role, roll.id))
        assert isinstance(made.command, SkillRoll)
        ticked = {each.name for each in effort.modifiers if each.source == "stunt"}
        for stunt in (each for each in fighter.sheet.stunts if each.name not in ticked):
            amend = {"do": "amend", "action": made.id, "set": {"stunts": [*made.command.stunts, stunt.name]}}
            yield Offer(
                f"{fighter.id} {stunt.name}", fighter.id, f"{stunt.name} {signed(stunt.bonus)}", "a stunt", amend
            )
        invoke = {"do": "invoke", "attack": roll.id, "by": fighter.id, "for": fighter.id}
        if fighter.boosts:
            yield Offer(
                f"{fighter.id} boost",
                fighter.id,
                "A boost +2",
                "free",
                _invoking(roll, settled, invoke | {"boost": True}),
            )
        for aspect, free, paid in invoking.invokable(asking, roll, fighter.id):
            if free or (spendable(asking.state, fighter) and not paid):
                correction = _invoking(roll, settled, invoke | {"aspect": aspect.id})
                yield Offer(
                    f"{fighter.id} {aspect.id}",
                    fighter.id,
                    f"{quoted(aspect.text)} +2",
                    "free" if free else "a fate point",
                    correction,
                )


def _rolls(action: Action, role: str, roll: RollId) -> bool:
    made = (each for each in action.events if isinstance(each, RollMade) and each.role == role)
    return any(role == "action" or each.roll == roll for each in made)


def _invoking(roll: OpenRoll, settled: Step, invoke: Values) -> Values:
    """Just before the result. A roll that settled at once is held open for it."""
    if isinstance(settled.action.command, TaskRoll) or settled.previous is None:
        changes = {"hold": True} | ({"cost": None} if getattr(settled.action.command, "cost", None) else {})
        return {"do": "amend", "action": settled.action.id, "set": changes, "then": {roll.id: [invoke]}}
    return {"do": "insert", "after": settled.previous.action.id, "command": invoke}
