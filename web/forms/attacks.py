"""Forms for an attack, and for damage with no roll."""

from events.errors import Refused
from events.values import Harm
from projections.matchups import arsenal
from projections.queries.attacks import targets_of, undivided
from projections.queries.rolls import best_of, spelled, usual_skill
from projections.state import Fighter, State
from rules import skills
from web.forms.asking import Asking, named
from web.forms.efforts import MORE, bonus_fields, dice_field, skill_field
from web.forms.model import Field, Form, Values, present, titled


def _weapon_field(state: State, fighter: Fighter) -> Field:
    """A weapon that knows its skill brings it along."""
    armed, last = (
        {each.name: (each, owner) for each, owner in arsenal(state, fighter)[::-1]},
        fighter.habits.get("weapon"),
    )
    choices = [
        (name, f"{name} {each.rating}" + f" ({owner.name})" * (owner.id != fighter.id))
        for name, (each, owner) in reversed(armed.items())
    ]
    usual = last if last == "" or last in armed else choices[0][0] if choices else None
    sets = {name: {"skill": spelled(fighter, each.skill)} for name, (each, _) in armed.items() if each.skill}
    if sets:
        sets[""] = {"skill": best_of(state, fighter, ("Fight",))}
    return Field(
        "weapon", "Weapon", "chips", [*choices, ("", "Unarmed")], usual, sets=sets, shown_if=("harm", "physical")
    )


def attack(asking: Asking) -> Form:
    state, fighter = asking.state, asking.fighter()
    harm: Harm = state.fight.conflict if state.fight else "physical"
    targets, weapon = targets_of(state, fighter), _weapon_field(state, fighter)
    chosen = asking.given.get("weapon", weapon.default) if asking.live else weapon.default
    weapon.default = chosen
    by_harm = {
        "physical": weapon.sets.get(chosen) or {"skill": usual_skill(state, fighter, "action", "physical")},
        "mental": {"skill": usual_skill(state, fighter, "action", "mental")},
    }
    by_harm["physical"] = by_harm["physical"] | {"weapon": chosen or ""}
    skill = skill_field(asking, fighter, by_harm[harm]["skill"])
    whole = asking.live and asking.seat.gm
    book = skills.in_book(state.preset)
    defenses = [(name, name) for name in sorted({*book, *(name for each in targets for name in each.sheet.skills)})]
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
        Field("harm", "Harm", "chips", titled(by_harm), harm, fold=MORE, sets=by_harm),
        len(targets) > 1 and Field("also", "Divide the total with", "many", aims, fold=MORE),
        Field("zone", "Or hit a whole zone", "select", [("", "No"), *asking.zones], fold=MORE),
    )

    def build(values: Values) -> Values:
        aimed = {"target": None, "also": None} if "zone" in values else {}
        unarmed = {"weapon": None} if asking.live and values.get("harm") == "mental" else {}
        return values | aimed | unarmed | {"defense": None, "defense_dice": None}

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
        if "quick" not in values and "damage" not in values:
            raise Refused("Tap an amount, or type one." if asking.live else "Give the damage.", "damage")
        return values | {"quick": None, "damage": values.get("quick", values.get("damage"))}

    return Form("hit", f"{target.name} takes damage", fields, "Take it", build=build)


def divide(asking: Asking) -> Form:
    shared = {each.aimed_at: each.share or 0 for each in undivided(asking.state, asking.roll)}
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
