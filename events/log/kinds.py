"""Every kind of event, by its name on the wire. A kind that is only half declared stops the import."""

import importlib
import pkgutil
from types import ModuleType
from typing import Any, get_args

from events import ledger, story
from events.base import Event, kind_of


def _kinds_in(module: ModuleType) -> list[type[Event]]:
    # A family of events has only its class name for a tag.
    classes = (each for each in vars(module).values() if isinstance(each, type) and issubclass(each, Event))
    kinds = [each for each in classes if each.__module__ == module.__name__ and "." in kind_of(each)]
    for kind in kinds:
        if not hasattr(kind, "audience"):
            raise TypeError(f"{kind.__name__} must say who may see it, as `audience`.")
        if kind not in (get_args(module.AnyEvent) or (module.AnyEvent,)):
            raise TypeError(f"{kind.__name__} is missing from {module.__name__}.AnyEvent.")
    return kinds


_MODULES = (importlib.import_module(f"{story.__name__}.{each.name}") for each in pkgutil.iter_modules(story.__path__))
SUBJECTS = {module.__name__.rpartition(".")[2]: kinds for module in _MODULES if (kinds := _kinds_in(module))}
STORY_KINDS = frozenset(kind for kinds in SUBJECTS.values() for kind in kinds)
KINDS = {kind_of(kind): kind for kinds in (_kinds_in(ledger), *SUBJECTS.values()) for kind in kinds}


def handlers(package: str, function: str) -> dict[type[Event], Any]:
    """For each kind of story event, this function of the module in `package` that is named for its subject."""
    return {
        kind: getattr(importlib.import_module(f"{package}.{subject}"), function)
        for subject, kinds in SUBJECTS.items()
        for kind in kinds
    }
