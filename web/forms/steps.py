"""Forms for the steps that carry an open roll to its end."""

from events import ids
from projections.queries.attacks import undivided
from projections.queries.harm import defender
from rules.stress import SLOTS
from web.forms.model import Asking, Field, Form, Values, named, present
from web.forms.rolls import bonus_fields, dice_field, skill_field, usual_skill


def _step(asking: Asking) -> Field:
    return Field("attack", "", "hidden", default=asking.roll.id)


def defend(asking: Asking) -> Form:
    state, roll = asking.state, asking.roll
    target = state.fighters[roll.target or ""]
    allies = [each for each in asking.others(target, allies=True) if asking.seat.holds(each.id) and each.id != roll.by]
    own = asking.seat.holds(target.id)
    fighter = target if own or not allies else allies[0]
    fields = present(
        _step(asking),
        Field("by", "Who defends", "chips", [("", target.name)] * own + named(allies), None if own else fighter.id),
        skill_field(asking, fighter, usual_skill(state, fighter, "defense", roll.harm)),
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
        _step(asking),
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


def divide(asking: Asking) -> Form:
    shared = {each.target or "": each.share for each in undivided(asking.state, asking.roll)}
    shares = [
        Field(
            key, asking.state.fighters[key].name, "number", default=share, required=True, width="half", part_of="shares"
        )
        for key, share in shared.items()
    ]
    return Form(
        "divide",
        "Divide the total",
        [_step(asking), *shares],
        "Divide",
        build=lambda values: {"attack": values.pop("attack"), "shares": values},
        load=lambda command: command | command["shares"],
    )


def resolve(asking: Asking) -> Form:
    roll = asking.roll
    if roll.task:
        own = [Field("cost", "If it failed: succeed, at this cost")]
    else:
        own = [
            Field("boost", "Trade a shift for a boost", "check"),
            dice_field(asking, "resolve", roll.target or "", "Damage dice"),
        ]
    seen = asking.live and Field("seen", "", "number", default=roll.shifts)
    return Form("resolve", "The result", present(_step(asking), *own, seen), "Accept the result")


def absorb(asking: Asking) -> Form:
    state, roll = asking.state, asking.roll
    target = state.fighters[roll.target or ""]
    free = () if target.nameless else defender(state, target, roll.harm).slots
    slots = [
        Field(
            slot,
            f"{SLOTS[slot].label.capitalize()} consequence ({SLOTS[slot].absorbs})",
            width="half",
            part_of="consequences",
        )
        for slot in free
    ]
    fields = present(
        _step(asking),
        *slots,
        state.options.shields == "choice"
        and Field("track", "Mark", "chips", [("", "The shield"), ("physical", "The body")]),
        Field("taken_out", "Taken out", "check"),
        asking.live and Field("seen", "", "number", default=roll.damage),
    )
    return Form(
        "absorb",
        f"{target.name} absorbs {roll.damage}",
        fields,
        "Absorb",
        "Name each consequence taken. What is left marks a box.",
        build=lambda values: {"consequences": {slot: values.pop(slot) for slot in free if slot in values}} | values,
        load=lambda command: command | command.get("consequences", {}),
    )


FORMS = {form.__name__: form for form in (defend, invoke, divide, resolve, absorb)}
