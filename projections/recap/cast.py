"""Who fought, on which side, and how many of them there were."""

from typing import Literal

from msgspec import Struct

from events import ids
from events.commands.story import SHEET_EDITS
from events.ids import ActionId, FighterId
from events.story.foes import MobChanged
from events.story.roster import FighterLeft, StatusChanged
from events.values import Side, Status
from projections.recap.passing import Passing
from projections.recap.roll_summaries import Bout
from projections.state import Fighter


class Stint(Struct):
    """A fighter's part in one encounter."""

    fighter: FighterId
    side: Side  # at the first blow that they were there for, or else the last
    since: ActionId
    heads: int | None = 1  # None once a mob's size was changed in a way that could mean several things
    mob: bool = False
    numbered: bool = False  # by us, so that the number is no part of the name
    combatant: bool = True
    thing: bool = False  # a vehicle or another object
    there: bool = True
    met: bool = False  # there for a roll
    fought: bool = False  # there for a blow
    took_part: bool = False  # in one, at either end
    in_sight: bool = False  # of the table, at any time in the fight


class Fate(Struct, frozen=True):
    fighter: FighterId
    side: Side
    status: Status | Literal["left"]
    action: ActionId
    exchange: int


class Cast:
    def __init__(self) -> None:
        self.parts: dict[FighterId, Stint] = {}
        self.fates: dict[FighterId, Fate] = {}  # of those who are out, in the order in which they went
        self._begun = False

    def read(self, now: Passing) -> None:
        if not now.after.fight:
            return
        # An attack counts once it has a result, since until then it can be cancelled without trace.
        settled = [each for each in now.bouts if each.ended and not each.cancelled]
        if settled or not now.bouts:
            for fighter in now.present:
                self._see(now, fighter)
        self.credit(settled)
        for event in now.seen.events:
            if isinstance(event, FighterLeft) and event.fighter in self.parts:
                self._left(now, self.parts[event.fighter])
            elif isinstance(event, StatusChanged) and event.fighter in self.parts:
                self._fate(now, event)
            elif isinstance(event, MobChanged) and now.seen.do in (*SHEET_EDITS, "set_mob", "join"):
                self._resized(now, event)

    def credit(self, bouts: list[Bout]) -> None:
        for bout in bouts:
            self._begun |= bout.is_blow
            for part in (each for each in self.parts.values() if each.there):
                part.met, part.fought = True, part.fought or bout.is_blow
                part.took_part |= bout.is_blow and part.fighter in (bout.by, bout.target, bout.defender)

    def _see(self, now: Passing, fighter: Fighter) -> None:
        offshoot = now.seen.do == "split_mob" and ids.maker(fighter.id) == now.seen.id  # its parent counts its heads
        new = Stint(fighter.id, fighter.side, now.seen.id, 0 if offshoot else fighter.members or 1)
        part = self.parts.setdefault(fighter.id, new)
        part.there, part.mob, part.combatant = True, fighter.nameless, fighter.combatant
        part.thing, part.numbered = fighter.role == "object", fighter.numbered
        if fighter.active:
            self.fates.pop(fighter.id, None)
        part.in_sight |= fighter.id not in now.after.hidden
        part.side = part.side if part.fought else fighter.side

    def _left(self, now: Passing, part: Stint) -> None:
        part.there = False
        if now.seen.do == "leave":
            self.fates.setdefault(part.fighter, Fate(part.fighter, part.side, "left", now.seen.id, now.exchange))

    def _fate(self, now: Passing, event: StatusChanged) -> None:
        self.fates.pop(event.fighter, None)
        if event.status != "active":
            side = now.after.fighters[event.fighter].side
            self.fates[event.fighter] = Fate(event.fighter, side, event.status, now.seen.id, now.exchange)

    def _resized(self, now: Passing, event: MobChanged) -> None:
        """Before the first blow it mends a slip. Later it may as well be losses, or more arriving."""
        part = self.parts.get(event.fighter)
        if part and event.delta and part.since != now.seen.id:
            part.heads = None if self._begun or part.heads is None else part.heads + event.delta

    def has_met(self, fighter: FighterId) -> bool:
        return fighter in self.parts and self.parts[fighter].met

    def listed(self, side: Side) -> list[Stint]:
        """Those worth naming. Someone who only lurked, or only watched, is not among them."""
        found = (each for each in self.parts.values() if each.side == side)
        shown = (each for each in found if each.took_part or (each.in_sight and each.combatant))
        return [each for each in shown if (each.fought if self._begun else each.met or each.there)]
