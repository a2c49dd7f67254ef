"""The state of a campaign at one point of its story. Nothing here is ever changed in place."""

from bisect import bisect_right
from typing import ClassVar, Literal

from msgspec import Struct, field

from events import ids
from events.commands.roster import Join
from events.ids import ActionId, AspectId, CountdownId, FighterId, RollId, ZoneId
from events.marks import AnyId, FromSheet, Masked, OnSheet, Public
from events.story.rolls import AspectInvoked
from events.story.tasks import TaskBegun
from events.values import Dice, Harm, Modifier, Sheet, Side, Status
from rules.options import Options, Preset
from rules.stress import SLOTS, Boxes, Quality


class Piece(Struct, frozen=True):
    """A part of the state. Each field's mark says who sees it, and one with no mark is the GM's."""


class Clock(Piece, frozen=True):
    """How many of each span have begun."""

    scene: Public[int] = 0
    session: Public[int] = 1
    scenario: Public[int] = 1


class Fighter(Piece, frozen=True):
    id: Public[FighterId]
    name: Public[str]
    side: Public[Side]
    numbered: Public[bool] = False
    sheet: OnSheet[Sheet] = Sheet()
    tracks: Public[dict[str, Boxes]] = field(default_factory=dict)
    slots: Public[tuple[str, ...]] = ()
    quality: Public[Quality | None] = None
    members: Public[int] = 0  # of a mob
    points: Public[int] = 0
    owed: Public[int] = 0
    boosts: Public[int] = 0
    habits: OnSheet[dict[str, str]] = field(default_factory=dict)  # the last weapon and skills used
    # These start afresh with each encounter.
    encounter: Public[ActionId | None] = None
    status: Public[Status] = "active"
    zone: Public[ZoneId | None] = None
    guard: Public[int | None] = None  # the exchange in which full defense was taken
    repairs: Public[int] = 0
    armor_recovered: Public[bool] = False
    struck_since_turn: Public[bool] = False
    # And these with each exchange.
    acted: Public[bool] = False
    had_turn: Public[bool] = False
    struck: Public[bool] = False
    recharged: Public[bool] = False
    penalty: Public[int] = 0

    @property
    def owner(self) -> FighterId:
        return self.id

    @property
    def nameless(self) -> bool:
        return self.quality is not None

    @property
    def active(self) -> bool:
        return self.status == "active"

    def slots_for(self, harm: Harm) -> list[str]:
        return [name for name, slot in SLOTS.items() if name in self.slots and slot.harm in (None, harm)]


class Aspect(Piece, frozen=True):
    id: Public[AspectId]
    text: Public[str]
    sort: Public[str]  # character, situation or consequence
    fighter: Public[FighterId | None] = None
    zone: Public[ZoneId | None] = None
    invokes: Public[dict[AnyId, int]] = field(default_factory=dict)  # free ones, by fighter or side
    slot: Public[str | None] = None
    taken_in: Public[ActionId | None] = None  # the encounter
    treated: Public[Clock | None] = None

    def free_for(self, fighter: Fighter) -> int:
        return self.invokes.get(fighter.id, 0) + self.invokes.get(fighter.side, 0)


class Effort(Piece, frozen=True):
    """One side's dice in an open roll, and all that adds to them."""

    fighter: Masked[FighterId]
    skill: FromSheet[str]
    dice: Public[Dice]
    bonus: Public[int]
    modifiers: OnSheet[tuple[Modifier, ...]] = ()
    invoked: Public[int] = 0

    @property
    def owner(self) -> FighterId:
        return self.fighter

    @property
    def total(self) -> int:
        return self.dice.total + self.bonus + self.invoked


Stage = Literal["defend", "resolve", "absorb"]


class Rolled(Piece, frozen=True, kw_only=True):
    """What an attack and a task share: an effort, and what opposes it."""

    id: Public[RollId]
    by: Masked[FighterId]
    action: Public[Effort | None] = None  # None only within the action that opens it
    defense: Public[Effort | None] = None
    difficulty: Public[int | None] = None
    invokes: Public[tuple[AspectInvoked, ...]] = ()

    @property
    def stage(self) -> Stage:
        return "defend" if self.opposition is None else "resolve"

    @property
    def effort(self) -> int | None:
        return self.action.total if self.action else None

    @property
    def opposition(self) -> int | None:
        return self.defense.total if self.defense else self.difficulty

    @property
    def shifts(self) -> int | None:
        effort, opposition = self.effort, self.opposition
        return None if effort is None or opposition is None else effort - opposition


class OpenAttack(Rolled, frozen=True, kw_only=True):
    """Against one target. An attack on several opens one for each."""

    kind: ClassVar[Literal["attack"]] = "attack"

    target: Public[FighterId]
    harm: Public[Harm]
    weapon: FromSheet[str]
    share: Public[int | None] = None  # of a divided total
    damage_dice: Public[Dice | None] = None
    damage: Public[int | None] = None
    traded: Public[bool] = False  # a shift, for a boost
    served: Public[int] = 0  # how many of its invokes had been made when another target of the same roll was resolved

    @property
    def stage(self) -> Stage:
        return "absorb" if self.damage is not None else "defend" if self.opposition is None else "resolve"

    @property
    def effort(self) -> int | None:
        return self.share if self.share is not None else self.action.total if self.action else None


class OpenTask(Rolled, frozen=True, kw_only=True):
    kind: ClassVar[Literal["task"]] = "task"

    task: Public[TaskBegun]

    @property
    def target(self) -> FighterId | None:
        return self.task.opponent


class OpenHit(Piece, frozen=True):
    """Damage that needed no roll, waiting to be absorbed."""

    kind: ClassVar[Literal["hit"]] = "hit"
    stage: ClassVar[Stage] = "absorb"

    id: Public[RollId]
    by: Masked[FighterId | None]
    target: Public[FighterId]
    harm: Public[Harm]
    damage: Public[int] = 0


OpenRoll = OpenAttack | OpenTask | OpenHit


class Zone(Piece, frozen=True):
    id: Public[ZoneId]
    name: Public[str]
    neighbours: Public[tuple[ZoneId, ...]]


class Countdown(Piece, frozen=True):
    id: Public[CountdownId]
    name: Public[str]
    boxes: Public[int]
    each_exchange: Public[bool]
    lasting: Public[bool]
    marked: Public[int] = 0  # from the left

    @property
    def left(self) -> int:
        return self.boxes - self.marked

    @property
    def track(self) -> Boxes:
        return Boxes(self.boxes, frozenset(range(1, self.marked + 1)))


class Chapter(Piece, frozen=True):
    """An encounter, as the campaign lists it."""

    id: Public[ActionId]
    name: Public[str]
    session: Public[int]
    options: Public[Options]


class Encounter(Piece, frozen=True):
    id: Public[ActionId]
    name: Public[str]
    conflict: Public[Harm]
    preset: Public[Preset]
    options: Public[Options]
    open: Public[bool] = True
    exchange: Public[int] = 1
    order: Public[tuple[FighterId, ...]] = ()
    passed_to: Masked[FighterId | None] = None  # None until the turn is first passed
    zones: Public[dict[ZoneId, Zone]] = field(default_factory=dict)

    @property
    def turn(self) -> FighterId | None:
        if not self.open or not self.order:
            return None
        return self.passed_to or self.order[0]


class State(Piece, frozen=True):
    fighters: Public[dict[FighterId, Fighter]] = field(default_factory=dict)  # the whole roster
    aspects: Public[dict[AspectId, Aspect]] = field(default_factory=dict)
    open_rolls: Public[dict[RollId, OpenRoll]] = field(default_factory=dict)
    encounter: Public[Encounter | None] = None  # the open one, or the last
    chapters: Public[tuple[Chapter, ...]] = ()
    pool: Public[int] = 0
    pool_owed: Public[int] = 0
    clock: Public[Clock] = Clock()
    countdowns: Public[dict[CountdownId, Countdown]] = field(default_factory=dict)
    foes: dict[str, Join] = field(default_factory=dict)
    hidden: frozenset[str] = frozenset()

    @property
    def fight(self) -> Encounter | None:
        """The encounter, if it is open."""
        return self.encounter if self.encounter and self.encounter.open else None

    @property
    def options(self) -> Options:
        return self.encounter.options if self.encounter else Options()

    @property
    def preset(self) -> Preset:
        return self.encounter.preset if self.encounter else "damage-rolls"

    @property
    def lineup(self) -> list[Fighter]:
        """The fighters of the open or last encounter, in turn order."""
        order = self.encounter.order if self.encounter else ()
        return [self.fighters[fighter] for fighter in order if fighter in self.fighters]

    def fighter(self, key: str | None) -> Fighter | None:
        """For what may also be the GM, a side, a zone, or nobody."""
        return self.fighters.get(FighterId(key)) if key else None

    def aspects_on(self, fighter: FighterId) -> list[Aspect]:
        return [aspect for aspect in self.aspects.values() if aspect.fighter == fighter]

    def consequences(self, fighter: FighterId) -> dict[str, Aspect]:
        """The filled slots."""
        return {aspect.slot: aspect for aspect in self.aspects_on(fighter) if aspect.slot}

    def free_slots(self, fighter: Fighter, harm: Harm) -> tuple[str, ...]:
        filled = self.consequences(fighter.id)
        return tuple(name for name in fighter.slots_for(harm) if name not in filled)

    def sharing(self, roll: RollId) -> list[OpenRoll]:
        """All that one action opened: several, for an attack on several targets."""
        opener = ids.opener(roll)
        return [other for other in self.open_rolls.values() if ids.opener(other.id) == opener]

    def options_at(self, action: ActionId) -> Options:
        """Of the encounter that this line of the story falls in."""
        count = bisect_right(self.chapters, ids.place(action), key=lambda each: ids.place(each.id))
        return self.chapters[count - 1].options if count else Options()

    def sheet_hidden(self, fighter: FighterId) -> bool:
        return ids.sheet(fighter) in self.hidden


EMPTY = State()
