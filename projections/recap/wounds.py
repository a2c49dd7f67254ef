"""Consequences as the table meant them: under the name that they were taken by, unless a ruling mended it."""

from msgspec import Struct

from events.ids import ActionId, AspectId, FighterId
from events.story.aspects import AspectReworded
from events.story.harm import ConsequenceCleared, ConsequenceTaken
from events.values import Side
from projections.recap.passing import Passing


class Scar(Struct):
    fighter: FighterId
    side: Side
    slot: str
    text: str
    action: ActionId
    exchange: int
    ruled: bool
    old: bool = False  # written onto the sheet before anything was rolled
    withdrawn: bool = False  # set by one ruling, and cleared by another
    outlasted: bool = True  # the fight in which it was taken


def _mend(now: Passing, scar: Scar, text: str) -> None:
    """A new name after the fight tells of healing, and not of a slip."""
    if now.after.fight or not scar.exchange:
        scar.text = text


class Wounds:
    def __init__(self) -> None:
        self.by_aspect: dict[AspectId, Scar] = {}  # as each was first taken
        self._held: dict[tuple[FighterId, str], Scar] = {}

    def read(self, now: Passing, begun: bool) -> None:
        ruling, gone = now.seen.do == "set_slot", None
        for event in now.seen.events:
            if type(event) not in (ConsequenceTaken, ConsequenceCleared, AspectReworded):
                continue
            if isinstance(event, ConsequenceCleared):
                gone = self._held.pop((event.fighter, event.slot), None)
                if gone:
                    gone.withdrawn, gone.outlasted = ruling and gone.ruled, not (ruling or now.after.fight)
            elif isinstance(event, AspectReworded):
                if ruling and event.slot and (scar := self._held.get((event.fighter, event.slot))):
                    _mend(now, scar, event.text)
            elif isinstance(event, ConsequenceTaken) and ruling and gone:  # so the first rules reworded one
                _mend(now, gone, event.text)
                gone.withdrawn, gone.outlasted = False, True
                self._held[event.fighter, event.slot] = gone
            elif isinstance(event, ConsequenceTaken) and not event.carried:
                side = now.after.fighters[event.fighter].side
                scar = Scar(
                    event.fighter,
                    side,
                    event.slot,
                    event.text,
                    now.seen.id,
                    now.exchange,
                    ruling,
                    old=ruling and not begun,
                )
                self.by_aspect[event.aspect] = self._held[event.fighter, event.slot] = scar

    def text_of(self, taken: ConsequenceTaken) -> str:
        scar = self.by_aspect.get(taken.aspect)
        return scar.text if scar else taken.text

    @property
    def of_the_fight(self) -> list[Scar]:
        return [each for each in self.by_aspect.values() if each.exchange and each.outlasted and not each.old]
