"""Forms for shields and heavy armor."""

from rules import skills
from web.forms.context import FormContext, only_who
from web.forms.efforts import solo
from web.forms.model import Field, Form


def recharge(asking: FormContext) -> Form:
    manner = Field(
        "as",
        "As",
        "hidden" if asking.live else "chips",
        [("action", "An action"), ("supplemental", "A quick recharge")],
        "action",
    )
    intro = f"{asking.state.options.shield_skill} against 0. It clears one box, and one more for every 2 shifts."
    return solo(asking, "recharge", "recharges", manner, intro=intro)


def repair_shield(asking: FormContext) -> Form:
    fighter = asking.fighter()
    blown = asking.state.consequences(fighter.id).get("shield")
    tag = Field("tagged", "The opposition tags it, for +2 difficulty", "check") if blown and blown.invokes else None
    skill = asking.state.options.shield_skill
    intro = f"{skill} against {skills.signed(fighter.repairs)}. Each attempt makes the next harder."
    return solo(asking, "repair_shield", "repairs the shield", tag, intro=intro)


def recover_armor(asking: FormContext) -> Form:
    return only_who(asking, "recover_armor", "recovers armor")
