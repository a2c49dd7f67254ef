"""The GM's word, and the GM's secrets."""

from events.commands.base import StoryCommand
from events.values import Status


class Ruling(StoryCommand, frozen=True, kw_only=True):
    fighter: str
    reason: str = ""


class SetBox(Ruling, frozen=True, tag="set_box"):
    track: str
    box: int
    marked: bool


class SetSlot(Ruling, frozen=True, tag="set_slot"):
    slot: str
    name: str | None = None  # left out, the slot is cleared


class SetPoints(Ruling, frozen=True, tag="set_points"):
    points: int


class SetBoosts(Ruling, frozen=True, tag="set_boosts"):
    boosts: int


class SetInvokes(Ruling, frozen=True, tag="set_invokes"):
    aspect: str
    free_invokes: int


class SetMob(Ruling, frozen=True, tag="set_mob"):
    size: int


class SetStatus(Ruling, frozen=True, tag="set_status"):
    status: Status


class SetZone(Ruling, frozen=True, tag="set_zone"):
    zone: str | None = None


class Secrecy(StoryCommand, frozen=True):
    """Exactly one of the four is given."""

    fighter: str | None = None
    sheet: str | None = None
    aspect: str | None = None
    note: str | None = None


class Hide(Secrecy, frozen=True, tag="hide"):
    pass


class Reveal(Secrecy, frozen=True, tag="reveal"):
    pass


AnyRulingCommand = SetBox | SetSlot | SetPoints | SetBoosts | SetInvokes | SetMob | SetStatus | SetZone | Hide | Reveal
