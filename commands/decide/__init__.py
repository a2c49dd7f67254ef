"""Deciding: from the state, a bound command and dice to events. Guards come first, and dice only after them.

A command's decider is the function named for its `do`, in the module named for its subject.
"""

import importlib
from collections.abc import Callable, Collection
from typing import Any

from commands.decide.context import Context, Roller
from events.base import StoryEvent
from events.commands import STORY_COMMANDS, StoryCommand
from events.commands.base import subject_of
from events.ids import ActionId
from projections.state import State
from rules.options import RULES_VERSION, RulesVersion

DECIDERS: dict[type[StoryCommand], Callable[[Context, Any], None]] = {
    kind: getattr(importlib.import_module(f"{__name__}.{subject_of(kind)}"), do) for do, kind in STORY_COMMANDS.items()
}


def decide(
    state: State,
    action: ActionId,
    command: StoryCommand,
    roller: Roller,
    rules: RulesVersion = RULES_VERSION,
    secrets: Collection[str] = (),
) -> tuple[tuple[StoryEvent, ...], State]:
    """The events, and the state after them. `secrets` are those of the sender's lens, which no refusal may name."""
    context = Context(state, action, roller, rules, secrets)
    DECIDERS[type(command)](context, command)
    return tuple(context.events), context.state
