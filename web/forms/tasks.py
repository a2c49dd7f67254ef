"""Forms for the rolls that are not attacks."""

from projections.queries.tasks import treatable
from rules import skills
from rules.stress import SLOTS
from web.forms.model import Asking, Field, Form, Values, named, present
from web.forms.rolls import MORE, bonus_fields, dice_field, skill_field


def _hold() -> Field:
    return Field("hold", "Keep it open for invokes", "check", default=True)


def _opposed(asking: Asking, do: str, title: str, *own: Field | None) -> Form:
    fighter = asking.fighter()
    fields = present(
        asking.subject(),
        *own,
        skill_field(asking, fighter),
        Field("difficulty", "Difficulty", "number", default=2, width="half"),
        Field("opponent", "Or opposed by", "chips", [("", "Nobody"), *named(asking.others(fighter, allies=False))]),
        *bonus_fields(asking, fighter),
        dice_field(asking, do, fighter.id),
        _hold(),
    )
    return Form(
        do, title, fields, "Roll", build=lambda values: values | ({"difficulty": None} if "opponent" in values else {})
    )


def overcome(asking: Asking) -> Form:
    zone = Field("zone", "To reach a zone", "select", [("", "No"), *asking.zones], asking.given.get("zone"))
    return _opposed(asking, "overcome", f"{asking.fighter().name} overcomes", Field("goal", "What is in the way"), zone)


def create_advantage(asking: Asking) -> Form:
    known = [(each.text, each.text) for each in asking.state.aspects.values()]
    form = _opposed(
        asking,
        "create_advantage",
        f"{asking.fighter().name} creates an advantage",
        Field("aspect", "Aspect", "text", known, hint="A new one, or one already in play.", required=True),
        Field("on", "On", "select", [("", "The scene"), *asking.zones, *named(asking.around)]),
        Field("hidden", "Hide it from the players", "check", fold=MORE) if asking.seat.gm else None,
    )
    texts = {key: each.text for key, each in asking.state.aspects.items()}
    form.load = lambda command: command | {"aspect": texts.get(command["aspect"], command["aspect"])}
    return form


def _solo(asking: Asking, do: str, title: str, *own: Field | None, intro: str = "") -> Form:
    fighter = asking.fighter()
    fields = present(
        asking.subject(), *own, *bonus_fields(asking, fighter), dice_field(asking, do, fighter.id), _hold()
    )
    return Form(do, f"{fighter.name} {title}", fields, "Roll", intro)


def roll(asking: Asking) -> Form:
    return _solo(
        asking, "roll", "rolls", skill_field(asking, asking.fighter()), Field("goal", "What for", width="half")
    )


def recharge(asking: Asking) -> Form:
    manner = Field(
        "as",
        "As",
        "hidden" if asking.live else "chips",
        [("action", "An action"), ("supplemental", "A quick recharge")],
        "action",
    )
    intro = f"{asking.state.options.shield_skill} against 0. It clears one box, and one more for every 2 shifts."
    return _solo(asking, "recharge", "recharges", manner, intro=intro)


def repair_shield(asking: Asking) -> Form:
    fighter = asking.fighter()
    blown = asking.state.consequences(fighter.id).get("shield")
    tag = Field("tagged", "The opposition tags it, for +2 difficulty", "check") if blown and blown.invokes else None
    skill = asking.state.options.shield_skill
    intro = f"{skill} against {skills.signed(fighter.repairs)}. Each attempt makes the next harder."
    return _solo(asking, "repair_shield", "repairs the shield", tag, intro=intro)


def treat(asking: Asking) -> Form:
    state = asking.state
    wounds = [
        (
            f"{each.fighter} {each.slot}",
            f"{state.fighters[each.fighter].name}: {each.text} ({SLOTS[each.slot].absorbs})",
        )
        for each in treatable(state, asking.fighter())
        if each.fighter and each.slot
    ]
    form = _solo(
        asking,
        "treat",
        "treats a consequence",
        Field("wound", "Consequence", "chips", wounds, wounds[0][0] if wounds else None, required=True, part_of="slot"),
        Field("name", "Once on the mend, call it"),
        skill_field(asking, asking.fighter()),
        intro="The difficulty is what the slot absorbs, and 2 more on oneself."
        if wounds
        else "Nobody needs treatment.",
    )

    def build(values: Values) -> Values:
        patient, _, slot = values.pop("wound").partition(" ")
        return values | {"fighter": patient, "slot": slot}

    form.build, form.load = build, lambda command: command | {"wound": f"{command['fighter']} {command['slot']}"}
    return form


FORMS = {form.__name__: form for form in (overcome, create_advantage, roll, recharge, repair_shield, treat)}
