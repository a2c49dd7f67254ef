"""The base class of every part of the state."""

from msgspec import Struct


class StatePart(Struct, frozen=True, gc=False):
    """A part of the state. Each field's mark says who sees it, and one with no mark is the GM's."""


Period = tuple[int, ...]  # identifies one exchange, encounter or game session
