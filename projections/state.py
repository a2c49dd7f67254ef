"""The state of a campaign at one point of its story. Nothing here is ever changed in place."""

from msgspec import Struct, field

from events import ids
from events.commands.roster import Join
from events.ids import ActionId, AspectId, FighterId, RollId, ZoneId
from events.story.rolls import AspectInvoked, TaskBegun
from events.values import Dice, Harm, Modifier, Sheet, Side, Status
from rules.options import Options, Preset
from rules.stress import SLOTS, Boxes, Quality

UNSEEN = "unseen"  # stands for a hidden fighter or aspect in what a player is shown


class Fighter(Struct, frozen=True):
    id: FighterId
    name: str
    side: Side
    numbered: bool = False
    sheet: Sheet = Sheet()
    tracks: dict[str, Boxes] = field(default_factory=dict)
    slots: tuple[str, ...] = ()
    quality: Quality | None = None
    members: int = 0  # of a mob
    points: int = 0
    owed: int = 0
    boosts: int = 0
    habits: dict[str, str] = field(default_factory=dict)  # the last weapon and skills used
    # These start afresh with each encounter.
    encounter: ActionId | None = None
    status: Status = "active"
    zone: ZoneId | None = None
    guard: int | None = None  # the exchange in which full defense was taken
    repairs: int = 0
    armor_recovered: bool = False
    struck_since_turn: bool = False
    # And these with each exchange.
    acted: bool = False
    had_turn: bool = False
    struck: bool = False
    recharged: bool = False
    penalty: int = 0

    @property
    def nameless(self) -> bool:
        return self.quality is not None

    @property
    def active(self) -> bool:
        return self.status == "active"


class Aspect(Struct, frozen=True):
    id: AspectId
    text: str
    sort: str  # character, situation or consequence
    fighter: FighterId | None = None
    zone: ZoneId | None = None
    invokes: dict[str, int] = field(default_factory=dict)  # free ones, by fighter or side
    slot: str | None = None
    taken_in: ActionId | None = None  # the encounter
    treated: "Clock | None" = None

    def free_for(self, fighter: Fighter) -> int:
        return self.invokes.get(fighter.id, 0) + self.invokes.get(fighter.side, 0)


class Clock(Struct, frozen=True):
    """How many of each span have begun."""

    scene: int = 0
    session: int = 1
    scenario: int = 1


class Effort(Struct, frozen=True):
    """One side's roll in a roll."""

    fighter: FighterId
    skill: str
    dice: Dice
    bonus: int
    modifiers: tuple[Modifier, ...] = ()
    invoked: int = 0

    @property
    def total(self) -> int:
        return self.dice.total + self.bonus + self.invoked


class OpenRoll(Struct, frozen=True):
    """An attack, or another roll, that is still open."""

    id: RollId
    by: FighterId | None
    target: FighterId | None
    harm: Harm = "physical"
    weapon: str = ""
    task: TaskBegun | None = None  # None for an attack or a hit
    action: Effort | None = None
    defense: Effort | None = None
    difficulty: int | None = None
    share: int | None = None
    invokes: tuple[AspectInvoked, ...] = ()
    damage_dice: Dice | None = None
    damage: int | None = None
    traded: bool = False  # a shift, for a boost
    served: int = 0  # how many of its invokes had been made when another target of the same roll was resolved

    @property
    def stage(self) -> str:
        if self.damage is not None:
            return "absorb"
        return "defend" if self.opposition is None else "resolve"

    @property
    def effort(self) -> int | None:
        if self.share is not None:
            return self.share
        return self.action.total if self.action else None

    @property
    def opposition(self) -> int | None:
        return self.defense.total if self.defense else self.difficulty

    @property
    def shifts(self) -> int | None:
        effort, opposition = self.effort, self.opposition
        return None if effort is None or opposition is None else effort - opposition


class Zone(Struct, frozen=True):
    id: ZoneId
    name: str
    neighbours: tuple[ZoneId, ...]


class Chapter(Struct, frozen=True):
    """An encounter, as the campaign lists it."""

    id: ActionId
    name: str
    session: int


class Encounter(Struct, frozen=True):
    id: ActionId
    name: str
    conflict: Harm
    rules: int
    preset: Preset
    options: Options
    open: bool = True
    exchange: int = 1
    order: tuple[FighterId, ...] = ()
    passed_to: FighterId | None = None  # None until the turn is first passed
    zones: dict[ZoneId, Zone] = field(default_factory=dict)

    @property
    def turn(self) -> FighterId | None:
        if not self.open or not self.order:
            return None
        return self.passed_to or self.order[0]


class State(Struct, frozen=True):
    fighters: dict[FighterId, Fighter] = field(default_factory=dict)  # the whole roster
    aspects: dict[AspectId, Aspect] = field(default_factory=dict)
    open_rolls: dict[RollId, OpenRoll] = field(default_factory=dict)
    encounter: Encounter | None = None  # the open one, or the last
    chapters: tuple[Chapter, ...] = ()
    pool: int = 0
    pool_owed: int = 0
    clock: Clock = Clock()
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

    def aspects_on(self, fighter: FighterId) -> list[Aspect]:
        return [aspect for aspect in self.aspects.values() if aspect.fighter == fighter]

    def consequences(self, fighter: FighterId) -> dict[str, Aspect]:
        """The filled slots."""
        return {aspect.slot: aspect for aspect in self.aspects_on(fighter) if aspect.slot}

    def free_slots(self, fighter: Fighter, harm: Harm) -> tuple[str, ...]:
        filled = self.consequences(fighter.id)
        return tuple(
            name
            for name, slot in SLOTS.items()
            if name in fighter.slots and name not in filled and slot.harm in (None, harm)
        )

    def sharing(self, roll: RollId) -> list[OpenRoll]:
        """The open rolls that one roll began: several, for an attack on several targets."""
        opener = ids.opener(roll)
        return [other for other in self.open_rolls.values() if ids.opener(other.id) == opener]

    def sheet_hidden(self, fighter: FighterId) -> bool:
        return ids.sheet(fighter) in self.hidden


EMPTY = State()
