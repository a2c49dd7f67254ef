"""Events that change one fighter."""

from typing import Literal

from events.base import StoryEvent
from events.ids import ActionId, FighterId, ZoneId
from events.values import Sheet, Side, Status
from rules.stress import Quality

PointsReason = Literal[
    "start", "invoke", "compel", "concession", "hostile_invoke", "refresh", "returned", "table", "ruling"
]


class FighterEvent(StoryEvent, frozen=True):
    fighter: FighterId


class FighterRenamed(FighterEvent, frozen=True, tag="fighter.renamed"):
    name: str
    numbered: bool = False  # one of several of a kind, who leave the roster after their fight


class SideChanged(FighterEvent, frozen=True, tag="fighter.side_changed"):
    side: Side


class SheetWritten(FighterEvent, frozen=True, tag="sheet.written"):
    sheet: Sheet


class TracksSized(FighterEvent, frozen=True, tag="tracks.sized"):
    """The tracks and slots that the sheet gives under the rules in play. Marks stay."""

    tracks: dict[str, int]
    slots: tuple[str, ...]
    quality: Quality | None = None  # for nameless foes


class StressMarked(FighterEvent, frozen=True, tag="stress.marked"):
    track: str
    boxes: tuple[int, ...]  # counted from 1, as on the sheet
    absorbed: int = 0  # 0 when no hit caused it


class StressCleared(FighterEvent, frozen=True, tag="stress.cleared"):
    track: str
    boxes: tuple[int, ...]


class ShieldMarked(FighterEvent, frozen=True, tag="shield.marked"):
    """A hit marked the shield."""

    boxes: tuple[int, ...]
    absorbed: int


class RechargeBegun(FighterEvent, frozen=True, tag="shield.recharge_begun"):
    """The exchange's one recharge is used."""

    penalty: int  # on the next action roll


class ShieldRecharged(FighterEvent, frozen=True, tag="shield.recharged"):
    boxes: tuple[int, ...]


class RepairTried(FighterEvent, frozen=True, tag="shield.repair_tried"):
    tagged: bool


class ArmorRecovered(FighterEvent, frozen=True, tag="armor.recovered"):
    """The encounter's one recovery is used."""


class PointsChanged(FighterEvent, frozen=True, tag="points.changed"):
    delta: int
    why: PointsReason


class PointsOwed(FighterEvent, frozen=True, tag="points.owed"):
    """To be paid when the encounter closes."""

    delta: int


class BoostsChanged(FighterEvent, frozen=True, tag="boosts.changed"):
    delta: int


class MobChanged(FighterEvent, frozen=True, tag="mob.changed"):
    delta: int
    absorbed: int = 0  # the damage that the fallen took with them


class StatusChanged(FighterEvent, frozen=True, tag="fighter.status_changed"):
    status: Status


class FighterEntered(FighterEvent, frozen=True, tag="fighter.entered"):
    encounter: ActionId


class FighterLeft(FighterEvent, frozen=True, tag="fighter.left"):
    pass


class FighterMoved(FighterEvent, frozen=True, tag="fighter.moved"):
    zone: ZoneId | None


class FighterActed(FighterEvent, frozen=True, tag="fighter.acted"):
    note: Literal["out_of_turn", "twice"] | None = None


class TurnEnded(FighterEvent, frozen=True, tag="turn.ended"):
    pass


class GuardRaised(FighterEvent, frozen=True, tag="full_defense.begun"):
    exchange: int


class GuardLowered(FighterEvent, frozen=True, tag="full_defense.ended"):
    pass
