"""Forms for mobs."""

from projections.queries.roster import mergeable
from web.forms.context import FormContext, fighter_choices
from web.forms.model import Field, Form


def split_mob(context: FormContext) -> Form:
    mob = context.fighter("fighter")
    size = Field("size", "How many break away", "number", default=max(1, mob.members // 2), required=True)
    return Form("split_mob", f"Split {mob.name}", [context.fighter_field("fighter"), size], "Split")


def merge_mobs(context: FormContext) -> Form:
    mob = context.fighter("fighter")
    like = mergeable(context.state, mob)
    into = Field("into", "Into", "chips", fighter_choices(like), like[0].id if like else None, required=True)
    return Form("merge_mobs", f"Merge {mob.name}", [context.fighter_field("fighter"), into], "Merge")
