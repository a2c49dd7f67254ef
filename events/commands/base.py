"""What all commands share."""

from msgspec import Struct


class Command(Struct, frozen=True, tag_field="do", forbid_unknown_fields=True, omit_defaults=True):
    """Defaults are left out of the log, so a default here never changes."""

    @property
    def do(self) -> str:
        return str(self.__struct_config__.tag)


class StoryCommand(Command, frozen=True):
    """Play: one undo takes it back, and a correction can change it."""


class Rolling(StoryCommand, frozen=True, kw_only=True):
    dice: str | int | None = None  # rolled at the table; left out, the server rolls
    same_dice: bool = False  # not stored


class SkillRoll(Rolling, frozen=True, kw_only=True):
    bonus: int = 0
    stunts: tuple[str, ...] = ()
    helpers: tuple[str, ...] = ()


class TaskRoll(SkillRoll, frozen=True, kw_only=True):
    hold: bool = False  # stay open for invokes until `resolve`
