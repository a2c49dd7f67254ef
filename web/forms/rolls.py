"""Forms for the steps that carry an open roll to its end."""

from events import ids
from events.errors import Refused
from events.values import StressCost
from projections.open_rolls import OpenAttack, OpenHit, OpenTask
from projections.queries.attacks import may_trade
from projections.queries.roll_defaults import usual_defender, usual_defense
from projections.queries.tasks import has_minor_cost, may_cost
from projections.words import counted
from rules.slots import slot_title
from web.forms.aspects import as_token, boost_choices, with_boost
from web.forms.context import FormContext, fighter_choices
from web.forms.model import Field, Form, Tab, Values, applicable, titled_choices
from web.forms.roll_fields import bonus_fields, dice_field, skill_field


def defend(context: FormContext) -> Form:
    state, roll = context.state, context.roll
    target = state.fighter(roll.target)
    if target is None or isinstance(roll, OpenHit):
        raise Refused("Nobody has to defend against that roll.")
    allies = (each for each in context.others(target, allies=True) if each.combatant and each.id != roll.by)
    crew_first = sorted(allies, key=lambda each: each.id not in target.crew)
    first = usual_defender(state, target, roll.by)
    known = {each.id: each for each in (first, target, *crew_first)}
    able = [each for each in known.values() if context.seat.holds(each.id)] or [target]
    fighter = next((each for each in able if each.id == context.given.get("by")), able[0])
    own = fighter.id == target.id
    start = usual_defense(state, roll, fighter)
    skill = skill_field(context, fighter, start, may_ask=start is None)
    skill.required = False  # a difficulty does instead
    # A stored defense that names nobody is the usual defender's.
    who = {each.id: "" if each is first and (each is target or not context.live) else each.id for each in able}
    choices = [(who[each.id], each.name) for each in able]
    fields = applicable(
        context.roll_field(),
        Field("by", "Who defends", "hidden" if context.live else "chips", choices, who[fighter.id] or None),
        skill,
        (own or fighter is first)
        and context.seat.gm
        and Field("difficulty", "Or no roll: difficulty", "number", width="half"),
        *bonus_fields(context, fighter, "defend", skill),
        dice_field(context, "defend", fighter.id),
        Field("usual", "", "hidden"),
    )

    def build(values: Values) -> Values:
        if "difficulty" in values:
            return {name: values[name] for name in ("attack", "difficulty")}
        return values | {"usual": None}

    takes_it = isinstance(roll, OpenAttack) and not own and fighter.id not in target.crew
    return Form(
        "defend",
        f"{target.name} defends" if own else f"{fighter.name} defends for {target.name}",
        fields,
        "Defend",
        f"If it hits, it hits {fighter.name}." if takes_it else "",
        build=build,
        load=lambda command: {"skill": skill.default} | command,
        tabs=[Tab(each.name, "defend", {"attack": roll.id, "by": each.id}, each is fighter) for each in able],
    )


def invoke(context: FormContext) -> Form:
    state, roll = context.state, context.roll
    boosts = {"boost": "A boost"} | dict(choice for each in context.fighters_at_hand for choice in boost_choices(each))
    aspects = [*boosts.items(), *((each.id, each.text) for each in state.aspects.values())]
    fields = applicable(
        context.roll_field(),
        Field(
            "by",
            "Who",
            "select",
            [*fighter_choices(context.fighters_at_hand), (ids.GM, "The GM")],
            context.given.get("by") or roll.by,
        ),
        Field("aspect", "Aspect", "select", aspects, aspects[-1][0]),
        Field("effect", "For", "chips", [("+2", "+2"), ("reroll", "A reroll")], "+2"),
        Field("dice", "Dice, for a reroll", "dice"),
        Field("boost_name", "", "hidden"),
        # The board's own dialog sends these two.
        context.live and Field("for", "", "hidden"),
        context.live and Field("reroll", "", "hidden"),
    )

    def build(values: Values) -> Values:
        if "reroll" in values:
            values |= {"aspect": values.pop("reroll"), "effect": "reroll"}
        if values.get("effect") != "reroll":
            values |= {"dice": None, "same_dice": None}
        return with_boost(values)

    return Form("invoke", "Invoke", fields, "Invoke", build=build, load=lambda sent: {"effect": "+2"} | as_token(sent))


def resolve(context: FormContext) -> Form:
    roll = context.roll
    if isinstance(roll, OpenHit):
        raise Refused("That damage only waits to be absorbed.")
    seen = context.live and Field("seen", "", "number", default=roll.shifts)
    if isinstance(roll, OpenTask):
        return _cost(context, roll, applicable(context.roll_field(), seen))
    # A stored result keeps the fields that it has, so that they can be taken out.
    trades = may_trade(roll) or (not context.live and bool(context.given.get("boost")))
    count = context.damage_dice(roll, False)
    traded = context.damage_dice(roll, True) if may_trade(roll) else count
    label = counted(count, "damage die", "damage dice") if count else "No damage dice"
    dice = dice_field(
        context, "resolve", roll.target, label if traded == count else f"{label}, or {traded} if you trade"
    )
    dice.counts = (count, traded)
    fields = applicable(
        context.roll_field(),
        trades and Field("boost", "Trade a shift for a boost", "check"),
        dice if count or traded or (not context.live and "dice" in context.given) else None,
        seen,
    )
    return Form("resolve", "The result", fields, "Accept the result")


def _cost(context: FormContext, roll: OpenTask, fields: list[Field]) -> Form:
    """Return the form that resolves a task at a cost.

    It is opened only for that, so it never records a plain failure.
    """
    fighter, failed = context.state.fighter(roll.by), may_cost(roll)
    label = "What it costs" if context.live else "If it failed: succeed, at this cost"
    if failed or not context.live:
        fields += applicable(Field("cost", label), context.live and Field("costly", "", "hidden", default="yes"))
    if fighter and (failed or has_minor_cost(roll) or not context.live):
        free = context.state.free_slots(fighter, "physical") | context.state.free_slots(fighter, "mental")
        slots = [("", "None"), *((slot, slot_title(slot)) for slot in free)]
        fields += applicable(
            Field("stress", "Stress taken", "number", width="half", part_of="toll"),
            "mental" in fighter.tracks
            and Field(
                "harm", "On the track", "select", titled_choices(["physical", "mental"]), width="half", part_of="toll"
            ),
            Field("slot", "A consequence taken", "chips", slots, part_of="toll"),
            bool(free) and Field("name", "Its name", part_of="toll"),
        )

    def build(values: Values) -> Values:
        toll = {name: values.pop(name) for name in StressCost.__struct_fields__ if name in values}
        if "name" in toll and "slot" not in toll:
            raise Refused("Choose the slot for that consequence.", "slot")
        accepted = {"cost": ""} if values.pop("costly", None) else {}
        return accepted | values | {"toll": toll if toll.get("stress") or "slot" in toll else None}

    title, submit = ("Succeed at a cost", "Pay it") if failed else ("The result", "Accept the result")
    return Form("resolve", title, fields, submit, build=build, load=lambda command: command | command.get("toll", {}))
