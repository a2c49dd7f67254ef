"""Stress and consequences."""

from events.base import Effect
from events.field_markers import Audience
from events.ids import FighterId
from events.story.base import AspectEvent, FighterEvent


class StressMarked(FighterEvent, frozen=True, tag="stress.marked"):
    audience = Audience.IN_SIGHT
    moves_reserves = True

    track: str
    boxes: tuple[int, ...]  # counted from 1, as on the sheet
    absorbed: int = 0  # 0 when no hit caused it

    @property
    def effect(self) -> Effect:
        return Effect(self.fighter, "marked", self.track, self.boxes)


class StressCleared(FighterEvent, frozen=True, tag="stress.cleared"):
    audience = Audience.IN_SIGHT
    moves_reserves = True

    track: str
    boxes: tuple[int, ...]

    @property
    def effect(self) -> Effect:
        return Effect(self.fighter, "cleared", self.track, self.boxes)


class ConsequenceTaken(AspectEvent, frozen=True, tag="consequence.taken"):
    audience = Audience.IN_SIGHT
    moves_reserves = True
    recapped = ("set_slot",)

    fighter: FighterId
    slot: str
    absorbed: int = 0  # 0 when no hit caused it
    carried: bool = False  # came in with the sheet, so conceding does not pay for it
    ruled: bool = False  # nor for one that the GM set
    defining: bool = False  # an extreme one, which counts among the character's own aspects

    @property
    def effect(self) -> Effect:
        return Effect(self.fighter, "taken", slot=self.slot)


class ConsequenceTreated(AspectEvent, frozen=True, tag="consequence.treated"):
    audience = Audience.IN_SIGHT

    fighter: FighterId
    slot: str
    awaits_name: bool = False  # a milestone did it, so its owner is offered a new name for it

    @property
    def effect(self) -> Effect:
        return Effect(self.fighter, "treated", slot=self.slot)


class ConsequenceCleared(AspectEvent, frozen=True, tag="consequence.cleared"):
    audience = Audience.IN_SIGHT
    moves_reserves = True
    recapped = ("recover_armor", "repair_shield", "open", "milestone", "close", "new_scene", "new_session")

    fighter: FighterId
    slot: str

    @property
    def effect(self) -> Effect:
        return Effect(self.fighter, "cleared", slot=self.slot)


AnyEvent = StressMarked | StressCleared | ConsequenceTaken | ConsequenceTreated | ConsequenceCleared
