"""Sentences for attacks and other rolls."""

from events.story import rolls as c
from projections.timeline.sentences.teller import Teller, ending
from projections.words import counted, listed, quoted
from rules.skills import on_ladder, signed

_PAID = {"free": "for free", "point": "for a fate point", "pool": "for a fate point from the GM’s pool", "boost": ""}


def tell(teller: Teller, event: c.RollEvent) -> str | None:
    name = teller.name
    match event:
        case c.AttackDeclared():
            targets = listed(name(each.target) for each in teller.events if isinstance(each, c.AttackDeclared))
            how = f" with {event.weapon}" if event.weapon else " mentally" * (event.harm == "mental")
            return f"{name(event.by)} attacks {targets}{how}."
        case c.TaskBegun():
            return _task(teller, event)
        case c.RollMade():
            total = on_ladder(event.dice.total + event.bonus)
            if event.role == "defense":
                return f"{name(event.fighter)} defends{f' with {event.skill}' if event.skill else ''}: {total}."
            against = next((each for each in teller.events if isinstance(each, c.DifficultySet)), None)
            opposed = f" against {signed(against.difficulty)}" if against and teller.do != "roll" else ""
            return f"{event.skill or 'The roll'}: {total}{opposed}."
        case c.DifficultySet() if teller.do == "defend":
            return f"No defense is rolled: the difficulty is {on_ladder(event.difficulty)}."
        case c.ShareChanged() if teller.do in ("attack", "divide"):
            shares = listed(signed(each.share) for each in teller.events if isinstance(each, c.ShareChanged))
            return f"The total is divided: {shares}."
        case c.AspectInvoked():
            what = (
                "spends a boost"
                if event.paid == "boost"
                else f"invokes {quoted(event.text) if event.text else 'something hidden'}"
            )
            effect = (
                f"rerolls to {signed(event.dice.total)} on the dice"
                if event.dice
                else "+2 to the " + ("roll" if event.role == "action" else "defense")
            )
            return f"{name(event.fighter)} {what} {_PAID[event.paid]}".rstrip() + f": {effect}."
        case c.RollResolved():
            return _result(teller, event)
        case c.DamageDealt():
            hit = next((each for each in teller.events if isinstance(each, c.HitDeclared)), None)
            source = f" from {name(hit.by)}" if hit and hit.by else ""
            harm = " mental" * bool(hit and hit.harm == "mental")
            return f"{name(event.target)} takes {event.damage or 'no'}{harm} damage{source}."
        case c.RollEnded(cancelled=True):
            return "The roll is cancelled."
    return None


def _task(teller: Teller, event: c.TaskBegun) -> str | None:
    who, text = teller.name(event.by), quoted(event.text) if event.text else "something"
    against = f" against {teller.name(event.opponent)}" if event.opponent else ""
    match event.task:
        case "overcome" if event.place:
            return f"{who} tries to reach {teller.name(event.place)}{against}."
        case "overcome":
            return f"{who} tries to overcome {text if event.text else 'an obstacle'}{against}."
        case "advantage":
            return f"{who} tries to {'create' if event.new else 'take advantage of'} {text}{against}."
        case "treatment":
            return f"{who} treats {'their own wound' if event.place == event.by else teller.name(event.place)}."
        case "recharge":
            return f"{who} spends the action recharging."
        case "repair":
            return f"{who} tries to repair the shield."
    return f"{who} rolls{f' for {text}' if event.text else ''}."


def _result(teller: Teller, event: c.RollResolved) -> str | None:
    if event.task in ("roll", "recharge"):
        return "The roll stands." if teller.do == "resolve" and event.task == "roll" else None
    if event.task is None:
        if event.shifts < 0:
            return f"The attack misses by {-event.shifts}."
        style = " with style" * (event.outcome == "style") + ", one traded for a boost" * event.traded
        return "A tie, which still hits." if event.shifts == 0 else f"A hit by {counted(event.shifts, 'shift')}{style}."
    if event.cost is not None:
        return f"Success at a serious cost{ending(event.cost)}"
    if event.outcome == "tie":
        return "A tie: success at a minor cost." if event.task == "overcome" else "A tie."
    return {"fail": f"It fails by {-event.shifts}.", "success": "Success.", "style": "Success with style."}[
        event.outcome
    ]
