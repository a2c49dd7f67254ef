"""The forms. Play, amending, inserting and choosing again all use the same ones.

A command's form is the function named for its `do`, in the module named for its subject. One tap needs none.
"""

import importlib
import pkgutil
from collections.abc import Callable

from events.commands import STORY_COMMANDS
from events.commands.base import subject_of
from events.errors import Missing
from web.forms.context import FormContext
from web.forms.model import Form

_MODULES = {each.name: importlib.import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__)}
FORMS: dict[str, Callable[[FormContext], Form]] = {
    do: form for do, kind in STORY_COMMANDS.items() if (form := getattr(_MODULES.get(subject_of(kind)), do, None))
}


def form_for(do: str, asking: FormContext) -> Form:
    if do not in FORMS:
        raise Missing("There is no such form.")
    return FORMS[do](asking)
