"""Commands about the encounter, its turns, its zones and its aspects."""

from typing import Any

from msgspec import field

from events.commands.base import StoryCommand
from events.values import Harm
from rules.options import Preset


class Open(StoryCommand, frozen=True, tag="open"):
    name: str
    preset: Preset = "damage-rolls"
    options: dict[str, Any] = field(default_factory=dict)
    party: tuple[str, ...] | None = field(default=None, name="with")
    conflict: Harm = "physical"


class Close(StoryCommand, frozen=True, tag="close"):
    pass


class NextTurn(StoryCommand, frozen=True, tag="next_turn"):
    to: str | None = None
    seen: str | None = None  # not stored: whose turn the sender means to end


class NextExchange(StoryCommand, frozen=True, tag="next_exchange"):
    pass


class GiveTurn(StoryCommand, frozen=True, tag="give_turn"):
    to: str


class Reorder(StoryCommand, frozen=True, tag="reorder"):
    order: tuple[str, ...]


class FullDefense(StoryCommand, frozen=True, tag="full_defense"):
    by: str


class Concede(StoryCommand, frozen=True, tag="concede"):
    by: str


class RecoverArmor(StoryCommand, frozen=True, tag="recover_armor"):
    by: str


class MapZone(StoryCommand, frozen=True, tag="map_zone"):
    name: str
    neighbours: tuple[str, ...] = ()


class RemoveZone(StoryCommand, frozen=True, tag="remove_zone"):
    zone: str


class Move(StoryCommand, frozen=True, tag="move"):
    by: str
    zone: str


class AddAspect(StoryCommand, frozen=True, tag="add_aspect"):
    name: str
    on: str | None = None
    free_invokes: int = 0
    holder: str | None = None
    hidden: bool = False


class RemoveAspect(StoryCommand, frozen=True, tag="remove_aspect"):
    aspect: str


class HandOver(StoryCommand, frozen=True, tag="hand_over"):
    by: str
    to: str
    aspect: str | None = None
    boost: bool = False


class Compel(StoryCommand, frozen=True, tag="compel"):
    fighter: str
    aspect: str
    accept: bool = True
    text: str = ""


class FatePoint(StoryCommand, frozen=True, tag="fate_point"):
    fighter: str  # or `GM`, for the pool
    change: int


class Narrate(StoryCommand, frozen=True, tag="narrate"):
    text: str
    hidden: bool = False


AnySceneCommand = (
    Open | Close | NextTurn | NextExchange | GiveTurn | Reorder | FullDefense | Concede | RecoverArmor
    | MapZone | RemoveZone | Move | AddAspect | RemoveAspect | HandOver | Compel | FatePoint | Narrate
)  # fmt: skip
