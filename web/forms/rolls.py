"""Forms for the steps that carry an open roll to its end."""

from events import ids
from events.errors import Refused
from projections.queries.rolls import harm_of
from projections.state import OpenHit, OpenTask
from web.forms.efforts import bonus_fields, dice_field, skill_field, usual_skill
from web.forms.model import Asking, Field, Form, Values, named, present


def defend(asking: Asking) -> Form:
    state, roll = asking.state, asking.roll
    target = state.fighter(roll.target)
    if target is None:
        raise Refused("Nobody has to defend against that roll.")
    allies = [each for each in asking.others(target, allies=True) if asking.seat.holds(each.id) and each.id != roll.by]
    own = asking.seat.holds(target.id)
    fighter = target if own or not allies else allies[0]
    fields = present(
        asking.step(),
        Field("by", "Who defends", "chips", [("", target.name)] * own + named(allies), None if own else fighter.id),
        skill_field(asking, fighter, usual_skill(state, fighter, "defense", harm_of(roll))),
        own and Field("difficulty", "Or no roll: difficulty", "number", width="half"),
        *bonus_fields(asking, fighter),
        dice_field(asking, "defend", fighter.id),
    )

    def build(values: Values) -> Values:
        return {name: values[name] for name in ("attack", "difficulty")} if "difficulty" in values else values

    return Form("defend", f"Defend {target.name}", fields, "Defend", build=build)


def invoke(asking: Asking) -> Form:
    state, roll = asking.state, asking.roll
    aspects = [("boost", "A boost"), *((each.id, each.text) for each in state.aspects.values())]
    fields = present(
        asking.step(),
        Field("by", "Who", "select", [*named(asking.around), (ids.GM, "The GM")], asking.given.get("by") or roll.by),
        Field("aspect", "Aspect", "select", aspects, aspects[-1][0]),
        Field("effect", "For", "chips", [("+2", "+2"), ("reroll", "A reroll")], "+2"),
        Field("dice", "Dice, for a reroll", "dice"),
        # The table's own dialog sends these two.
        asking.live and Field("for", "", "hidden"),
        asking.live and Field("reroll", "", "hidden"),
    )

    def build(values: Values) -> Values:
        if "reroll" in values:
            values |= {"aspect": values.pop("reroll"), "effect": "reroll"}
        if values.get("effect") != "reroll":
            values |= {"dice": None, "same_dice": None}
        return values | ({"aspect": None, "boost": True} if values.get("aspect") == "boost" else {"boost": False})

    return Form(
        "invoke", "Invoke", fields, "Invoke", build=build, load=lambda sent: {"aspect": "boost", "effect": "+2"} | sent
    )


def resolve(asking: Asking) -> Form:
    roll = asking.roll
    if isinstance(roll, OpenHit):
        raise Refused("That damage only waits to be absorbed.")
    if isinstance(roll, OpenTask):
        own = [Field("cost", "If it failed: succeed, at this cost")]
    else:
        own = [
            Field("boost", "Trade a shift for a boost", "check"),
            dice_field(asking, "resolve", roll.target, "Damage dice"),
        ]
    seen = asking.live and Field("seen", "", "number", default=roll.shifts)
    return Form("resolve", "The result", present(asking.step(), *own, seen), "Accept the result")
