"""Forms for shields and armor."""

from rules import skills
from web.forms.context import FormContext, fighter_only_form
from web.forms.model import Field, Form
from web.forms.roll_fields import unopposed_roll_form


def recharge(context: FormContext) -> Form:
    manner = Field(
        "as",
        "As",
        "hidden" if context.live else "chips",
        [("action", "An action"), ("supplemental", "A quick recharge")],
        "action",
    )
    intro = f"{context.state.options.shield_skill} against 0. It clears one box, and one more for every 2 shifts."
    return unopposed_roll_form(context, "recharge", "recharges", manner, intro=intro)


def repair_shield(context: FormContext) -> Form:
    fighter = context.fighter()
    blown = context.state.consequences(fighter.id).get("shield")
    tag = Field("tagged", "The opposition tags it, for +2 difficulty", "check") if blown and blown.invokes else None
    skill = context.state.options.shield_skill
    intro = f"{skill} against {skills.signed(fighter.repairs)}. Each attempt makes the next harder."
    return unopposed_roll_form(context, "repair_shield", "repairs the shield", tag, intro=intro)


def recover_armor(context: FormContext) -> Form:
    return fighter_only_form(context, "recover_armor", "recovers armor")
