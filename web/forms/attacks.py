"""Forms for an attack, and for damage with no roll."""

from functools import partial

from events.errors import Refused
from projections.matchups import arsenal
from projections.queries import roll_defaults
from projections.queries.attacks import attacks_with_shares, targets_of
from projections.state import Fighter, State
from rules import skills
from web.forms import summaries
from web.forms.context import FormContext, named
from web.forms.efforts import MORE, bonus_fields, dice_field, skill_field
from web.forms.model import UNCHOSEN, Field, Form, Values, present, titled


def _linked_fields(asking: FormContext, fighter: Fighter) -> tuple[Field, Field, Field]:
    """Return the weapon, the skill and the harm. Whichever is chosen sets the others to go with it."""
    state, given = asking.state, asking.given if asking.live else {}
    start = roll_defaults.usual_attack(state, fighter, given.get("skill") or None, given.get("weapon"))
    armed = {each.name: (each, owner) for each, owner in arsenal(state, fighter)[::-1]}
    choices = [
        (name, f"{name} {each.rating}" if owner.id == fighter.id else f"{name} {each.rating} ({owner.name})")
        for name, (each, owner) in reversed(armed.items())
    ]
    choices.append(("", "Unarmed"))
    rolled = {name: roll_defaults.attack_skill(state, fighter, "physical", name) for name, _ in choices}
    mental = roll_defaults.attack_skill(state, fighter, "mental")
    skill = skill_field(asking, fighter, start.skill, may_ask=None in (mental, *rolled.values()))
    weapon = Field("weapon", "Weapon", "chips", choices, start.weapon, shown_if=("harm", "physical"), must_choose=True)
    harm = Field("harm", "Harm", "chips", titled(["physical", "mental"]), start.harm, fold=MORE)
    if start.weapon is None:
        weapon.default = UNCHOSEN
    if roll_defaults.uses_approaches(state, fighter):  # any approach goes with any weapon, and with either harm
        weapon.sets = {name: {"skill": rolled[name]} for name, (each, _) in armed.items() if each.skill}
        return weapon, skill, harm
    weapon.sets = {name: {"skill": each or ""} for name, each in rolled.items()}
    harm.sets = {"physical": weapon.sets[""], "mental": {"skill": mental or ""}}
    skill.sets = {name: _going_with(state, fighter, name) for name, _ in skill.choices if name}
    return weapon, skill, harm


def _going_with(state: State, fighter: Fighter, skill: str) -> Values:
    harm = roll_defaults.harm_for(state, fighter, skill)
    if harm == "mental":
        return {"harm": harm}
    weapon = {"weapon": roll_defaults.weapon_for(state, fighter, skill)}
    return weapon | {"harm": harm} if harm else weapon


def attack(asking: FormContext) -> Form:
    state, fighter = asking.state, asking.fighter()
    targets = targets_of(state, fighter)
    weapon, skill, harm = _linked_fields(asking, fighter)
    whole = asking.live and asking.seat.gm
    book = skills.book_skills(state.preset)
    defenders = (*targets, *(roll_defaults.usual_defender(state, each, fighter.id) for each in targets))
    defenses = [(name, name) for name in sorted({*book, *(name for each in defenders for name in each.sheet.skills)})]
    aims = [(each.id, each.name + " (ally)" * (each.side == fighter.side)) for each in targets]
    fields = present(
        asking.subject(),
        Field(
            "target", "Target", "chips", aims, next((each.id for each in targets if each.side != fighter.side), None)
        ),
        weapon,
        skill,
        whole and Field("defense", "Defends with", "select", [("", "Their usual"), *defenses], width="half"),
        *bonus_fields(asking, fighter, "attack", skill),
        dice_field(asking, "attack", fighter.id, "Attack dice"),
        whole and Field("defense_dice", "Defense dice", "dice"),
        harm,
        len(targets) > 1 and Field("also", "Divide the total with", "many", aims, fold=MORE),
        Field("zone", "Or hit a whole zone", "select", [("", "No"), *asking.zones], fold=MORE),
    )

    def build(values: Values) -> Values:
        aimed = {"target": None, "also": None} if "zone" in values else {}
        unarmed = {"weapon": None} if asking.live and values.get("harm") == "mental" else {}
        return values | aimed | unarmed | {"defense": None, "defense_dice": None}

    form = Form("attack", f"{fighter.name} attacks", fields, "Roll", build=build)
    form.summary = partial(summaries.of_attack, asking)
    if whole:
        form.submit, form.also = "Roll it all", [("step", "Roll the attack only")]
    return form


def hit(asking: FormContext) -> Form:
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
        if "quick" not in values and "damage" not in values:
            raise Refused("Tap an amount, or type one." if asking.live else "Give the damage.", "damage")
        return values | {"quick": None, "damage": values.get("quick", values.get("damage"))}

    return Form("hit", f"{target.name} takes damage", fields, "Take it", build=build)


def divide(asking: FormContext) -> Form:
    shared = {each.aimed_at: each.share or 0 for each in attacks_with_shares(asking.state, asking.roll)}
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
        f"The shares must add up to {sum(shared.values())}.",
        build=lambda values: {"attack": values.pop("attack"), "shares": values},
        load=lambda command: command | command["shares"],
    )
