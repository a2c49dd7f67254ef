"""One form for each command. Play, amending, inserting and choosing again all use the same ones."""

from collections.abc import Callable

from events.errors import Missing
from web.forms import attacks, scene, sheet, steps, tasks, upkeep
from web.forms.model import Asking, Form

FORMS: dict[str, Callable[[Asking], Form]] = (
    attacks.FORMS | tasks.FORMS | steps.FORMS | scene.FORMS | sheet.FORMS | upkeep.FORMS
)


def form_for(do: str, asking: Asking) -> Form:
    if do not in FORMS:
        raise Missing("There is no such form.")
    return FORMS[do](asking)
