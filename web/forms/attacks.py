"""Forms for an attack, and for damage with no roll."""

from events.values import Harm
from projections.queries.attacks import undivided
from rules import skills
from web.forms.efforts import MORE, bonus_fields, dice_field, skill_field, usual_skill
from web.forms.model import Asking, Field, Form, Values, named, present, titled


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
        skill_field(asking, fighter, usual_skill(state, fighter, "action", harm)),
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
        *bonus_fields(asking, fighter),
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


def divide(asking: Asking) -> Form:
    shared = {each.target: each.share for each in undivided(asking.state, asking.roll)}
    shares = [
        Field(
            key, asking.state.fighters[key].name, "number", default=share, required=True, width="half", part_of="shares"
        )
        for key, share in shared.items()
    ]
    return Form(
        "divide",
        "Divide the total",
        [asking.step(), *shares],
        "Divide",
        build=lambda values: {"attack": values.pop("attack"), "shares": values},
        load=lambda command: command | command["shares"],
    )
