"""Forms for the rolls that are not attacks."""

from functools import partial

from projections.queries import roll_defaults
from projections.queries.recovery import healers, healing_skill, treatable, treatment_difficulty
from projections.queries.roster import is_hidden_foe
from projections.state import Contest
from projections.words import quoted
from web.forms import summaries
from web.forms.context import FormContext, named
from web.forms.efforts import MORE, bonus_fields, dice_field, hold_field, skill_field, solo
from web.forms.model import Field, Form, Tab, Values, present


def _opposed(asking: FormContext, do: str, title: str, *own: Field | None, leg: Contest | None = None) -> Form:
    state, fighter = asking.state, asking.fighter()
    if leg:
        start = roll_defaults.leg_skill(state, fighter, leg.id)
    else:
        start = roll_defaults.overcome_skill(state, fighter, "zone" in asking.given) if do == "overcome" else None
    skill = skill_field(asking, fighter, start, may_ask=leg is not None and start is None)
    opponents = [
        (key, name + " (hidden)" * (key in asking.state.hidden))
        for key, name in named(asking.others(fighter, allies=False))
    ]
    against = [
        Field("difficulty", "Difficulty", "number", default=2, width="half", shown_if=("opponent", "")),
        Field("opponent", "Or opposed by", "chips", [("", "Nobody"), *opponents]),
    ]
    if leg:
        # Said in every contest, so that it gives nobody away.
        hint = "" if asking.seat.gm else "The GM starts a leg against anyone you cannot see."
        known = dict(opponents)
        # Whom they last met, or else whoever the last of their side did.
        likely = (leg.rivals.get(fighter.id), *reversed(leg.rivals.values()), *known)
        first = next((each for each in likely if each in known), None)
        against = [Field("opponent", "Against", "chips", opponents, first, hint=hint, required=True)]
    fields = present(
        asking.subject(),
        *own,
        skill,
        *against,
        *bonus_fields(asking, fighter, do, skill),
        dice_field(asking, do, fighter.id),
        not leg and hold_field(),
    )

    def build(values: Values) -> Values:
        return values | {"difficulty": None} if "opponent" in values else values

    return Form(do, title, fields, "Roll", build=build, summary=partial(summaries.of_task, asking))


def overcome(asking: FormContext) -> Form:
    state, fighter = asking.state, asking.fighter()
    if contest := state.contests.get(asking.given.get("contest", "")):
        leg = Field("contest", "", "hidden", default=contest.id)
        return _opposed(asking, "overcome", f"{fighter.name} rolls a leg of {quoted(contest.name)}", leg, leg=contest)
    removable = [(each.id, each.text) for each in state.aspects.values() if each.sort == "situation"]
    return _opposed(
        asking,
        "overcome",
        f"{fighter.name} overcomes",
        Field("goal", "What is in the way"),
        Field("removes", "To get rid of", "select", [("", "Nothing"), *removable], width="half"),
        Field("zone", "To reach a zone", "select", [("", "No"), *asking.zones], width="half"),
    )


def create_advantage(asking: FormContext) -> Form:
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


def roll(asking: FormContext) -> Form:
    return solo(asking, "roll", "rolls", skill_field(asking, asking.fighter()), Field("goal", "What for", width="half"))


def treat(asking: FormContext) -> Form:
    state, healer = asking.state, asking.fighter()
    wounds = [
        (
            f"{each.fighter} {each.slot}",
            f"{state.fighters[each.fighter].name}: {each.text} "
            f"(+{treatment_difficulty(state, each, each.fighter == healer.id)})",
        )
        for each in treatable(state, healer)
        if each.fighter and each.slot
    ]
    chosen = asking.given.get("wound") or (wounds[0][0] if wounds else "")
    wound = next((each for each in treatable(state, healer) if f"{each.fighter} {each.slot}" == chosen), None)
    form = solo(
        asking,
        "treat",
        "treats a consequence",
        Field("wound", "Consequence", "chips", wounds, wounds[0][0] if wounds else None, required=True, part_of="slot"),
        Field("name", "Once on the mend, call it"),
        skill_field(asking, healer, healing_skill(state, healer, wound)),
        intro="Beside each is its difficulty, which is 2 more on oneself." if wounds else "Nobody needs treatment.",
    )

    def build(values: Values) -> Values:
        patient, _, slot = values.pop("wound").partition(" ")
        return values | {"fighter": patient, "slot": slot}

    if wound and "wound" in asking.given:
        able = [each for each in healers(state, wound) if asking.seat.holds(each.id)]
        form.tabs = [Tab(each.name, "treat", {"by": each.id, "wound": chosen}, each is healer) for each in able]
    form.build, form.load = build, lambda command: command | {"wound": f"{command['fighter']} {command['slot']}"}
    return form
