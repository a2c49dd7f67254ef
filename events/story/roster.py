"""Who is in the campaign and the fight, and what is on their sheet."""

from events.base import StoryEvent
from events.field_markers import Audience, Masked, NameOf, SheetOf
from events.ids import ActionId, FighterId
from events.story.base import FighterEvent
from events.values import Condition, FighterRole, Sheet, Side, Status
from rules.stress import Quality


class FighterJoined(StoryEvent, frozen=True, tag="fighter.joined"):
    """A fighter was added to the roster."""

    audience = Audience.IN_SIGHT
    rewords = True

    fighter: NameOf[FighterId]
    name: str
    side: Side
    numbered: bool = False


class FighterRetired(StoryEvent, frozen=True, tag="fighter.retired"):
    """A fighter was taken off the roster, with their aspects."""

    audience = Audience.IN_SIGHT
    rewords = True

    fighter: FighterId


class FighterEntered(FighterEvent, frozen=True, tag="fighter.entered"):
    audience = Audience.IN_SIGHT
    moves_reserves = True
    recapped = ("join", "enter", "add_foe")

    encounter: ActionId
    scene: bool = False  # it had no conflict then


class FighterLeft(FighterEvent, frozen=True, tag="fighter.left"):
    audience = Audience.IN_SIGHT
    moves_reserves = True
    recapped = ("leave",)

    scene: bool = False


class FighterRenamed(FighterEvent, frozen=True, tag="fighter.renamed"):
    audience = Audience.IN_SIGHT
    rewords = True

    fighter: NameOf[FighterId]
    name: str
    numbered: bool = False  # one of several of a kind, who leave the roster after their fight


class SideChanged(FighterEvent, frozen=True, tag="fighter.side_changed"):
    audience = Audience.IN_SIGHT
    recapped = ("edit",)
    moves_reserves = True

    side: Side


class RoleSet(FighterEvent, frozen=True, tag="fighter.role_set"):
    audience = Audience.IN_SIGHT
    moves_reserves = True

    role: FighterRole | None  # None follows the side


class CrewSet(FighterEvent, frozen=True, tag="fighter.crew_set"):
    audience = Audience.IN_SIGHT

    crew: Masked[tuple[FighterId, ...]]


class Boarded(FighterEvent, frozen=True, tag="fighter.boarded"):
    audience = Audience.IN_SIGHT
    recapped = True

    vehicle: FighterId


class Dismounted(FighterEvent, frozen=True, tag="fighter.dismounted"):
    audience = Audience.IN_SIGHT
    recapped = ("dismount",)

    vehicle: FighterId


class StatusChanged(FighterEvent, frozen=True, tag="fighter.status_changed"):
    audience = Audience.IN_SIGHT
    moves_reserves = True
    recapped = ("concede", "set_status", "set_mob")

    status: Status


class SheetWritten(StoryEvent, frozen=True, tag="sheet.written"):
    audience = Audience.IN_SIGHT

    fighter: SheetOf[FighterId]
    sheet: Sheet


class GmNotesWritten(FighterEvent, frozen=True, tag="sheet.gm_notes"):
    """A foe's notes, apart from the sheet. It also keeps from the players the command that holds them."""

    audience = Audience.GM

    text: str


class TracksSized(FighterEvent, frozen=True, tag="tracks.sized"):
    """The tracks and slots that the sheet gives under the rules in play. Marks stay."""

    audience = Audience.IN_SIGHT
    rewords = True
    moves_reserves = True

    fighter: NameOf[FighterId]
    tracks: dict[str, int]
    slots: tuple[str, ...]
    quality: Quality | None = None  # for nameless foes
    conditions: tuple[Condition, ...] = ()  # those of its slots that are
    gear_absorbs: tuple[tuple[str, int], ...] = ()  # for a gear slot that absorbs other than the usual


AnyEvent = (
    FighterJoined
    | FighterRetired
    | FighterEntered
    | FighterLeft
    | FighterRenamed
    | SideChanged
    | RoleSet
    | CrewSet
    | Boarded
    | Dismounted
    | StatusChanged
    | SheetWritten
    | GmNotesWritten
    | TracksSized
)
