"""Forms for what is rolled, and for the steps of an attack."""

from commands.decide.absorb import defender
from commands.decide.attack import undivided
from commands.play import undone_like
from events import ids
from events.values import Harm
from projections.state import Fighter, State
from projections.throws import dice_of
from rules import skills
from rules.stress import SLOTS
from web.forms.model import SAME_DICE, Asking, Choices, Field, Form, Values, named, present, titled

MORE = "More"
_USUAL = {
    "action physical": ("Fight", "Shoot"),
    "action mental": ("Provoke",),
    "defense physical": ("Athletics",),
    "defense mental": ("Will",),
}


def skill_choices(state: State, fighter: Fighter, *extra: object) -> Choices:
    """The sheet's, best first, then the rest."""
    rated = sorted(fighter.sheet.skills.items(), key=lambda item: (-item[1], item[0]))
    book = skills.APPROACHES if state.preset == "accelerated" else (*skills.CORE, state.options.shield_skill)
    known = {skills.folded(name) for name, _ in rated}
    rest = dict.fromkeys(
        str(name) for name in (*book, *fighter.habits.values(), *extra) if name and name != fighter.habits.get("weapon")
    )
    return [(name, f"{name} {skills.signed(value)}") for name, value in rated] + [
        (name, name) for name in rest if skills.folded(name) not in known
    ]


def usual_skill(state: State, fighter: Fighter, role: str, harm: Harm) -> str:
    """The last one used, or else the likeliest on the sheet."""
    if last := fighter.habits.get(f"{role} {harm}"):
        return last
    likely = skills.APPROACHES if state.preset == "accelerated" else _USUAL[f"{role} {harm}"]
    best = max(likely, key=lambda name: skills.rating(fighter.sheet.skills, name))
    return next((name for name in fighter.sheet.skills if skills.folded(name) == skills.folded(best)), best)


def same_dice_label(asking: Asking, do: str, fighter: str) -> str | None:
    """If the like action was just undone: what its dice showed."""
    first = undone_like(asking.loose, do, fighter)
    used = dice_of(first) if first else None
    return f"Same dice as before ({skills.signed(used[1].total)})" if used else None


def dice_field(asking: Asking, do: str, fighter: str, label: str = "Dice") -> Field:
    again = same_dice_label(asking, do, fighter)
    hint = "New dice are flagged as a second try." if again else ""
    return Field("dice", label, "dice", [(SAME_DICE, again)] if again else [], SAME_DICE if again else None, hint)


def _skill(asking: Asking, fighter: Fighter, default: str | None = None) -> Field:
    choices = skill_choices(asking.state, fighter, asking.given.get("skill"))
    return Field("skill", "Skill", "select", choices, default or choices[0][0], width="half")


def _extras(asking: Asking, fighter: Fighter) -> list[Field | None]:
    stunts = [(each.name, f"{each.name} {skills.signed(each.bonus)}") for each in fighter.sheet.stunts]
    return [
        Field("stunts", "Stunts", "many", stunts),
        Field("bonus", "Other bonus", "number", fold=MORE),
        Field(
            "helpers",
            "Helped by",
            "many",
            named(asking.others(fighter, allies=True)),
            hint="+1 each, with the skill at +1 or more.",
            fold=MORE,
        ),
    ]


def _hold() -> Field:
    return Field("hold", "Keep it open for invokes", "check", default=True)


def attack(asking: Asking) -> Form:
    state, fighter = asking.state, asking.fighter()
    harm: Harm = state.fight.conflict if state.fight else "physical"
    targets = asking.others(fighter)
    weapons = [(each.name, f"{each.name} {each.rating}") for each in fighter.sheet.weapons]
    last = fighter.habits.get("weapon")
    weapon = last if last == "" or last in dict(weapons) else weapons[0][0] if weapons else None
    whole = asking.live and asking.seat.gm
    book = skills.APPROACHES if state.preset == "accelerated" else skills.CORE
    defenses = sorted({*book, *(name for each in targets for name in each.sheet.skills)})
    fields = present(
        asking.subject(),
        Field("target", "Target", "chips", named(targets), targets[0].id if targets else None),
        _skill(asking, fighter, usual_skill(state, fighter, "action", harm)),
        whole
        and Field(
            "defense",
            "Defends with",
            "select",
            [("", "Their usual"), *zip(defenses, defenses, strict=True)],
            width="half",
        ),
        (harm == "physical" or not asking.live)
        and Field("weapon", "Weapon", "chips", [*weapons, ("", "Unarmed")], weapon),
        *_extras(asking, fighter),
        dice_field(asking, "attack", fighter.id, "Attack dice"),
        whole and Field("defense_dice", "Defense dice", "dice"),
        Field("harm", "Harm", "chips", titled(["physical", "mental"]), harm, fold=MORE),
        len(targets) > 1 and Field("also", "Divide the total with", "many", named(targets), fold=MORE),
        Field("zone", "Or hit a whole zone", "select", [("", "No"), *asking.zones], fold=MORE),
    )

    def build(values: Values) -> Values:
        aimed = {"target": None, "also": None} if "zone" in values else {}
        return values | aimed | {"defense": None, "defense_dice": None}

    title = f"{fighter.name} attacks"
    if whole:
        return Form("attack", title, fields, "Roll it all", also=[("step", "Roll the attack only")], build=build)
    return Form("attack", title, fields, "Roll", build=build)


def hit(asking: Asking) -> Form:
    target = asking.fighter("target")
    conflict = asking.state.fight.conflict if asking.state.fight else "physical"
    fields = present(
        asking.subject("target"),
        asking.live and Field("quick", "Damage", "buttons", [(str(n), str(n)) for n in range(1, 11)], part_of="damage"),
        Field("damage", "Or any amount" if asking.live else "Damage", "number", width="half"),
        asking.seat.gm and Field("by", "From", "select", [("", "Nobody"), *named(asking.others(target))], width="half"),
        Field("harm", "Harm", "chips", titled(["physical", "mental"]), conflict),
    )

    def build(values: Values) -> Values:
        return values | {"quick": None, "damage": values.get("quick") or values.get("damage", 0)}

    return Form("hit", f"{target.name} takes damage", fields, "Take it", build=build)


def _opposed(asking: Asking, do: str, title: str, *own: Field | None) -> Form:
    fighter = asking.fighter()
    fields = present(
        asking.subject(),
        *own,
        _skill(asking, fighter),
        Field("difficulty", "Difficulty", "number", default=2, width="half"),
        Field("opponent", "Or opposed by", "chips", [("", "Nobody"), *named(asking.others(fighter, allies=False))]),
        *_extras(asking, fighter),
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
    fields = present(asking.subject(), *own, *_extras(asking, fighter), dice_field(asking, do, fighter.id), _hold())
    return Form(do, f"{fighter.name} {title}", fields, "Roll", intro)


def roll(asking: Asking) -> Form:
    return _solo(asking, "roll", "rolls", _skill(asking, asking.fighter()), Field("goal", "What for", width="half"))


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
    intro = f"{asking.state.options.shield_skill} against {skills.signed(fighter.repairs)}. Each attempt makes the next harder."
    return _solo(asking, "repair_shield", "repairs the shield", tag, intro=intro)


def treat(asking: Asking) -> Form:
    state = asking.state
    wounds = [
        (
            f"{each.fighter} {each.slot}",
            f"{state.fighters[each.fighter].name}: {each.text} ({SLOTS[each.slot].absorbs})",
        )
        for each in state.aspects.values()
        if each.fighter in state.fighters
        and each.fighter
        and each.slot
        and SLOTS[each.slot].clears_after
        and not each.treated
    ]
    form = _solo(
        asking,
        "treat",
        "treats a consequence",
        Field("wound", "Consequence", "chips", wounds, wounds[0][0] if wounds else None, required=True, part_of="slot"),
        Field("name", "Once on the mend, call it"),
        _skill(asking, asking.fighter()),
        intro="The difficulty is what the slot absorbs, and 2 more on oneself."
        if wounds
        else "Nobody needs treatment.",
    )

    def build(values: Values) -> Values:
        patient, _, slot = values.pop("wound").partition(" ")
        return values | {"fighter": patient, "slot": slot}

    form.build, form.load = build, lambda command: command | {"wound": f"{command['fighter']} {command['slot']}"}
    return form


def _step(asking: Asking) -> Field:
    return Field("attack", "", "hidden", default=asking.contest.id)


def defend(asking: Asking) -> Form:
    state, contest = asking.state, asking.contest
    target = state.fighters[contest.target or ""]
    allies = [
        each for each in asking.others(target, allies=True) if asking.seat.holds(each.id) and each.id != contest.by
    ]
    own = asking.seat.holds(target.id)
    fighter = target if own or not allies else allies[0]
    fields = present(
        _step(asking),
        Field("by", "Who defends", "chips", [("", target.name)] * own + named(allies), None if own else fighter.id),
        _skill(asking, fighter, usual_skill(state, fighter, "defense", contest.harm)),
        own and Field("difficulty", "Or no roll: difficulty", "number", width="half"),
        *_extras(asking, fighter),
        dice_field(asking, "defend", fighter.id),
    )

    def build(values: Values) -> Values:
        return {name: values[name] for name in ("attack", "difficulty")} if "difficulty" in values else values

    return Form("defend", f"Defend {target.name}", fields, "Defend", build=build)


def invoke(asking: Asking) -> Form:
    state, contest = asking.state, asking.contest
    aspects = [("boost", "A boost"), *((each.id, each.text) for each in state.aspects.values())]
    fields = present(
        _step(asking),
        Field("by", "Who", "select", [*named(asking.around), (ids.GM, "The GM")], asking.given.get("by") or contest.by),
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
    shared = {each.target or "": each.share for each in undivided(asking.state, asking.contest)}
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
    contest = asking.contest
    if contest.task:
        own = [Field("cost", "If it failed: succeed, at this cost")]
    else:
        own = [
            Field("boost", "Trade a shift for a boost", "check"),
            dice_field(asking, "resolve", contest.target or "", "Damage dice"),
        ]
    seen = asking.live and Field("seen", "", "number", default=contest.shifts)
    return Form("resolve", "Settle the roll", present(_step(asking), *own, seen), "Settle")


def absorb(asking: Asking) -> Form:
    state, contest = asking.state, asking.contest
    target = state.fighters[contest.target or ""]
    free = () if target.nameless else defender(state, target, contest.harm).slots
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
        asking.live and Field("seen", "", "number", default=contest.damage),
    )
    return Form(
        "absorb",
        f"{target.name} absorbs {contest.damage}",
        fields,
        "Absorb",
        "Name each consequence taken. What is left marks a box.",
        build=lambda values: {"consequences": {slot: values.pop(slot) for slot in free if slot in values}} | values,
        load=lambda command: command | command.get("consequences", {}),
    )


FORMS = {
    form.__name__: form
    for form in (
        attack,
        hit,
        overcome,
        create_advantage,
        roll,
        recharge,
        repair_shield,
        treat,
        defend,
        invoke,
        divide,
        resolve,
        absorb,
    )
}
