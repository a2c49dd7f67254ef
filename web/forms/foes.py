"""Forms for mobs."""

from projections.queries.roster import mergeable
from web.forms.context import FormContext, named
from web.forms.model import Field, Form


def split_mob(asking: FormContext) -> Form:
    mob = asking.fighter("fighter")
    size = Field("size", "How many break away", "number", default=max(1, mob.members // 2), required=True)
    return Form("split_mob", f"Split {mob.name}", [asking.subject("fighter"), size], "Split")


def merge_mobs(asking: FormContext) -> Form:
    mob = asking.fighter("fighter")
    like = mergeable(asking.state, mob)
    into = Field("into", "Into", "chips", named(like), like[0].id if like else None, required=True)
    return Form("merge_mobs", f"Merge {mob.name}", [asking.subject("fighter"), into], "Merge")
