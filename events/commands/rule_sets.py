"""A campaign's own rule sets. They are outside the story, since each encounter keeps the rules that it opened with."""

from typing import Annotated, Any

from msgspec import field

from events.commands.base import Command
from events.field_markers import Audience, FieldsOf
from events.limits import Name
from rules.options import Options
from rules.presets import Preset


class SaveRules(Command, frozen=True, tag="save_rules"):
    """It is also a rule set's file."""

    audience = Audience.IN_SIGHT

    name: Name
    preset: Preset | None = None
    options: Annotated[dict[str, Any], FieldsOf(Options)] = field(default_factory=dict)
    usual: bool | None = None  # left out, that stays as it is


class ForgetRules(Command, frozen=True, tag="forget_rules"):
    audience = Audience.IN_SIGHT

    rules: Name
