"""What the forms for rolls share: skills, bonuses and dice."""

from events.ids import FighterId
from events.values import Harm
from projections.history.throws import dice_of
from projections.queries.rolls import undone_like
from projections.state import Fighter, State
from rules import skills
from web.forms.model import SAME_DICE, Asking, Choices, Field, Form, named, present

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


def same_dice_label(asking: Asking, do: str, fighter: FighterId) -> str | None:
    """If the like action was just undone: what its dice showed."""
    first = undone_like(asking.loose, do, fighter)
    used = dice_of(first) if first else None
    return f"Same dice as before ({skills.signed(used[1].total)})" if used else None


def dice_field(asking: Asking, do: str, fighter: FighterId, label: str = "Dice") -> Field:
    again = same_dice_label(asking, do, fighter)
    hint = "New dice are flagged as a second try." if again else ""
    return Field("dice", label, "dice", [(SAME_DICE, again)] if again else [], SAME_DICE if again else None, hint)


def skill_field(asking: Asking, fighter: Fighter, default: str | None = None) -> Field:
    choices = skill_choices(asking.state, fighter, asking.given.get("skill"))
    return Field("skill", "Skill", "select", choices, default or choices[0][0], width="half")


def bonus_fields(asking: Asking, fighter: Fighter) -> list[Field | None]:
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


def hold_field() -> Field:
    return Field("hold", "Keep it open for invokes", "check", default=True)


def solo(asking: Asking, do: str, title: str, *own: Field | None, intro: str = "") -> Form:
    fighter = asking.fighter()
    fields = present(
        asking.subject(), *own, *bonus_fields(asking, fighter), dice_field(asking, do, fighter.id), hold_field()
    )
    return Form(do, f"{fighter.name} {title}", fields, "Roll", intro)
