"""Offers to add a forgotten invoke or stunt to a roll that is already settled, each with its correction."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from events.commands.base import SkillRoll, TaskRoll
from events.commands.rolls import Resolve
from events.errors import Refused
from events.ids import ActionId, FighterId, RollId
from events.story.rolls import RollMade, RollResolved
from projections.fold import fold
from projections.history import story
from projections.history.campaign_view import CampaignView
from projections.history.ledger import DisputeStatus
from projections.history.story import Action, Step, opener_of
from projections.lens.visibility import Lens
from projections.open_rolls import OpenAttack, OpenRoll, OpenTask
from projections.queries import invokes
from projections.queries.stunts import effects, stunt_blocker
from projections.words import quoted
from rules.dice import INVOKE, outcome
from web.forms.context import FormContext
from web.forms.model import Values


class Offer(Struct, frozen=True):
    key: str  # tells it from the roll's other offers
    by: FighterId  # who rolled, and would pay
    name: str  # that fighter's
    label: str
    cost: str
    correction: Values


def offers(lens: Lens, action: ActionId) -> list[Offer]:
    """Return the offers for this seat's fighters, the likeliest first, from what the seat could see at the time."""
    view = lens.view
    named = view.latest(action)
    if named is None or lens.action(named) is None:
        return []
    opener = opener_of(named)
    found: dict[str, Offer] = {}
    members = set(view.history.steps_of_roll(opener))
    steps = [each for each in story.split(view.moment.step, opener)[1] if each.action.id in members]
    events = [(step, event) for step in steps for event in step.action.events]
    defenders = {each.roll: each.fighter for _, each in events if isinstance(each, RollMade) and each.role == "defense"}
    results = [
        (step, each)
        for step, each in events
        if isinstance(each, RollResolved) and lens.for_version(step.action).event(each)
    ]
    for number, (step, result) in enumerate(results):
        # An attack on a whole zone has a result for each target, and the attacker's offers come from the first.
        if number and not (result.roll in defenders and lens.seat.holds(defenders[result.roll])):
            continue
        before = takewhile(lambda each: not isinstance(each, RollResolved), step.action.events)
        seen = lens.at(step.action.id).state(fold(story.state_after(step.previous), before))
        if isinstance(roll := seen.open_rolls.get(result.roll), OpenAttack | OpenTask):
            for offer in _offers_on_roll(FormContext(seen, lens.seat, live=False), roll, step, steps):
                found.setdefault(offer.key, offer)
    return list(found.values())


def _offers_on_roll(
    context: FormContext, roll: OpenAttack | OpenTask, settled: Step, steps: list[Step]
) -> Iterator[Offer]:
    for role, effort in (("action", roll.action), ("defense", roll.defense)):
        fighter = context.state.fighter(effort.fighter if effort else None)
        if not (effort and fighter and context.seat.holds(fighter.id)):
            continue
        made = next(each.action for each in reversed(steps) if _made_roll(each.action, role, roll.id))
        assert isinstance(made.command, SkillRoll)
        ticked = {each.name for each in effort.modifiers if each.source == "stunt"}
        offer = partial(Offer, by=fighter.id, name=fighter.name)
        for number, stunt in enumerate(fighter.sheet.stunts):
            helps = stunt.bonus or (stunt.damage and isinstance(roll, OpenAttack) and role == "action")
            if helps and stunt.name not in ticked and not stunt_blocker(context.state, fighter, stunt):
                amend: Values = {
                    "do": "amend",
                    "action": made.id,
                    "set": {"stunts": [*made.command.stunts, stunt.name]},
                }
                label = f"{stunt.name} {', '.join(effects(stunt))}"
                amend["reason"] = f"A forgotten stunt, {label}"
                yield offer(key=f"{fighter.id} stunt {number}", label=label, cost="a stunt", correction=amend)
        invoke = {"do": "invoke", "attack": roll.id, "by": fighter.id, "for": fighter.id}
        if fighter.boosts:
            correction = _invoke_correction(roll, settled, invoke | {"boost": True})
            made_offer = offer(key=f"{fighter.id} boost", label="A boost +2", cost="free", correction=correction)
            yield from _with_trade(made_offer, roll, settled)
        for each in invokes.invokable(context.state, roll, fighter.id):
            aspect, free = each.aspect, each.free
            if each.usable:
                bearer = context.state.fighter(aspect.fighter) if aspect.fighter != fighter.id else None
                made_offer = offer(
                    key=f"{fighter.id} {aspect.id}",
                    label=f"{quoted(aspect.text)}{f' on {bearer.name}' if bearer else ''} +2",
                    cost="free" if free else "a fate point",
                    correction=_invoke_correction(roll, settled, invoke | {"aspect": aspect.id}),
                )
                yield from _with_trade(made_offer, roll, settled)


def _with_trade(offer: Offer, roll: OpenAttack | OpenTask, settled: Step) -> Iterator[Offer]:
    """Yield a late invoke. If it brings an attack to style, yield it again with a shift traded for a boost."""
    yield offer
    result, shifts = settled.action.command, roll.shifts or 0
    reaches_style = outcome(shifts) != outcome(shifts + INVOKE) == "style"
    if isinstance(roll, OpenAttack) and isinstance(result, Resolve) and offer.by == roll.by and reaches_style:
        traded = msgspec.to_builtins(replace(result, boost=True, automatic=False))
        yield replace(
            offer,
            key=f"{offer.key} trade",
            label=f"{offer.label}, and trade a shift for a boost",
            correction=offer.correction | {"replace": {settled.action.id: traded}},
        )


def _made_roll(action: Action, role: str, roll: RollId) -> bool:
    made = (each for each in action.events if isinstance(each, RollMade) and each.role == role)
    return any(role == "action" or each.roll == roll for each in made)


def _invoke_correction(roll: OpenRoll, settled: Step, invoke: Values) -> Values:
    """Return the correction that invokes just before the result. A roll that settled at once is held open for it."""
    if isinstance(settled.action.command, TaskRoll) or settled.previous is None:
        # A held roll takes its cost when it is resolved.
        costs = {"cost", "toll"}.intersection(msgspec.to_builtins(settled.action.command))
        changes = {"hold": True} | dict.fromkeys(sorted(costs))
        return {"do": "amend", "action": settled.action.id, "set": changes, "then": {roll.id: [invoke]}}
    return {"do": "insert", "after": settled.previous.action.id, "command": invoke}


def find(lens: Lens, action: ActionId, key: str) -> Offer:
    if found := next((each for each in offers(lens, action) if each.key == key), None):
        return found
    raise Refused("That can no longer be added to this roll.")


def describe(offer: Offer) -> str:
    return f"{offer.label} for {offer.name} ({offer.cost})."


def requested_in(view: CampaignView, dispute: DisputeStatus) -> Offer | None:
    """Return the offer that a dispute asks for, if its own seat could still have it.

    The dispute's note is not used, since that is only what the sender says.
    """
    key, seat = view.offer_in(dispute.id), view.moment.ledger.seats[dispute.by]
    if not key or dispute.verdict or view.sealed(dispute.action):
        return None
    return next((each for each in offers(Lens(view, seat), dispute.action) if each.key == key), None)
