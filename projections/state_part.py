"""What every part of the state is made from."""

from msgspec import Struct


class StatePart(Struct, frozen=True, gc=False):
    """A part of the state. Each field's mark says who sees it, and one with no mark is the GM's."""


Period = tuple[int, ...]  # tells one exchange, encounter or game session from every other
