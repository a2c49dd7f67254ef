"""The data for a fighter's row and sheet. Their templates see nothing else, so equal cards are rendered only once."""

from collections import Counter

from msgspec import Struct

from events.ids import FighterId, RollId
from events.values import Stunt, Weapon
from projections.fighter import Fighter
from projections.queries.seat_actions import FighterActions
from projections.queries.stunts import effects, stunt_blocker, uses_left
from projections.state import Aspect, State
from rules.stress import STANDARD_TRACKS, Boxes
from web.forms.aspects import boost_choices


class AspectChip(Struct, frozen=True):
    """An aspect, with how to mark it on the page."""

    aspect: Aspect
    new: bool
    hidden: bool
    covered: bool = False  # hidden because its fighter's sheet is


class StuntStatus(Struct, frozen=True):
    """A stunt, with its uses left and any reason why it cannot be used now."""

    stunt: Stunt
    effects: str
    left: int | None
    blocker: str | None


class WeaponStatus(Struct, frozen=True):
    weapon: Weapon
    lender: str | None  # the object that it is on
    left: int | None


class Card(Struct, frozen=True):
    """Everything that one fighter's row and sheet show."""

    fighter: Fighter
    tracks: list[tuple[str, Boxes, Boxes | None]]  # each with how it was before
    points_changed: bool
    members_changed: bool
    point_boxes: bool
    fighting: bool
    in_scene: bool  # so their row leads with Overcome and Advantage
    turn: bool
    zone: str | None
    hidden: bool
    sheet_hidden: bool
    aspects: list[AspectChip]
    tokens: list[tuple[str, str, int]]  # the aspect's id or the boost, its text, and how many
    spends_on: RollId | None  # their own open roll, which a token then invokes for
    stunts: list[StuntStatus]
    weapons: list[WeaponStatus]
    aboard: list[str]  # the vehicles that they crew
    boardable: list[tuple[FighterId, str]]
    crew: list[str]
    gear_notes: list[str]
    proposing: bool
    controls: FighterActions | None


def tracks_of(fighter: Fighter) -> list[tuple[str, Boxes]]:
    names = [*STANDARD_TRACKS, *sorted(fighter.tracks.keys() - set(STANDARD_TRACKS))]
    return [(name, fighter.tracks[name]) for name in names if name in fighter.tracks and fighter.tracks[name].size]


def boost_tokens(fighter: Fighter) -> list[tuple[str, str, int]]:
    counts = Counter({"boost": fighter.boosts - len(fighter.boost_names)})
    counts.update(f"boost {name}" for name in fighter.boost_names)
    return [(key, "Boost" if key == "boost" else text, counts[key]) for key, text in boost_choices(fighter)]


def stunts_of(state: State, fighter: Fighter) -> list[StuntStatus]:
    return [
        StuntStatus(
            each, ", ".join(effects(each)), uses_left(state, fighter, each), stunt_blocker(state, fighter, each)
        )
        for each in fighter.sheet.stunts
    ]
