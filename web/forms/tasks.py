"""Forms for the rolls that are not attacks."""

from projections.queries.roster import is_hidden_foe
from projections.queries.tasks import treatable
from rules.stress import SLOTS
from web.forms.efforts import MORE, bonus_fields, dice_field, hold_field, skill_field, solo
from web.forms.model import Asking, Field, Form, Values, named, present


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
        hold_field(),
    )
    return Form(
        do, title, fields, "Roll", build=lambda values: values | ({"difficulty": None} if "opponent" in values else {})
    )


def overcome(asking: Asking) -> Form:
    zone = Field("zone", "To reach a zone", "select", [("", "No"), *asking.zones], asking.given.get("zone"))
    return _opposed(asking, "overcome", f"{asking.fighter().name} overcomes", Field("goal", "What is in the way"), zone)


def create_advantage(asking: Asking) -> Form:
    known = [(each.text, each.text) for each in asking.state.aspects.values()]
    unseen = is_hidden_foe(asking.state, asking.fighter().id)
    form = _opposed(
        asking,
        "create_advantage",
        f"{asking.fighter().name} creates an advantage",
        Field("aspect", "Aspect", "text", known, hint="A new one, or one already in play.", required=True),
        Field("on", "On", "select", [("", "The scene"), *asking.zones, *named(asking.around)]),
        Field("hidden", "Hide it from the players", "check", default=unseen, fold="" if unseen else MORE)
        if asking.seat.gm
        else None,
    )
    texts = {key: each.text for key, each in asking.state.aspects.items()}
    opposed = form.build
    # Only a choice against the usual is sent, so that a form that is sent untouched changes nothing.
    form.build = lambda values: opposed(values) | ({"hidden": None} if values.get("hidden") == unseen else {})
    form.load = lambda command: (
        {"hidden": unseen} | command | {"aspect": texts.get(command["aspect"], command["aspect"])}
    )
    return form


def roll(asking: Asking) -> Form:
    return solo(asking, "roll", "rolls", skill_field(asking, asking.fighter()), Field("goal", "What for", width="half"))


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
    form = solo(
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
