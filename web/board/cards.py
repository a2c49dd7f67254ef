"""Everything that a fighter's card shows. The template sees nothing else, so equal cards are drawn only once."""

from msgspec import Struct

from projections.queries.shields import recharge_blocker
from projections.queries.tasks import treatable
from projections.state import Aspect, Fighter, State
from rules.stress import STANDARD_TRACKS, Boxes


class Shown(Struct, frozen=True):
    aspect: Aspect
    new: bool
    hidden: bool


class Controls(Struct, frozen=True):
    gm: bool
    encounter_open: bool
    can_treat: bool
    no_quick_recharge: str | None  # why not
    no_recharge: str | None


class Card(Struct, frozen=True):
    fighter: Fighter
    tracks: list[tuple[str, Boxes, Boxes | None]]  # each with how it was before
    points_changed: bool
    members_changed: bool
    point_boxes: bool
    fighting: bool
    turn: bool
    zone: str | None
    hidden: bool
    sheet_hidden: bool
    aspects: list[Shown]
    tokens: list[tuple[str, str, int]]  # the aspect's id, its text, and how many
    controls: Controls | None


def tracks_of(fighter: Fighter) -> list[tuple[str, Boxes]]:
    names = [*STANDARD_TRACKS, *sorted(fighter.tracks.keys() - set(STANDARD_TRACKS))]
    return [(name, fighter.tracks[name]) for name in names if name in fighter.tracks and fighter.tracks[name].size]


def controls_of(state: State, fighter: Fighter, gm: bool) -> Controls:
    can_treat = not state.fight and bool(treatable(state, fighter))
    quick, rolled = (recharge_blocker(state, fighter, supplemental) for supplemental in (True, False))
    return Controls(gm, state.fight is not None, can_treat, quick, rolled)


def card_of(state: State, before: State, fighter: Fighter, in_play: list[Aspect], controls: Controls | None) -> Card:
    """`in_play` are the aspects whose free invokes can be spent now."""
    old, fight = before.fighters.get(fighter.id, fighter), state.fight
    fighting = fight is not None and fighter.id in fight.order
    # What a whole side may spend is drawn once, on its aspect.
    tokens = [(each.id, each.text, each.invokes[fighter.id]) for each in in_play if fighter.id in each.invokes]
    return Card(
        fighter,
        [(name, track, old.tracks.get(name)) for name, track in tracks_of(fighter)],
        points_changed=old.points != fighter.points,
        members_changed=old.members != fighter.members,
        point_boxes=state.options.stress == "points",
        fighting=fighting,
        turn=fight is not None and fight.turn == fighter.id,
        zone=fight.zones[fighter.zone].name if fight and fighting and fighter.zone else None,
        hidden=fighter.id in state.hidden,
        sheet_hidden=state.sheet_hidden(fighter.id),
        aspects=[
            Shown(each, each.id not in before.aspects, each.id in state.hidden) for each in state.aspects_on(fighter.id)
        ],
        tokens=tokens + [("boost", "Boost", fighter.boosts)] * bool(fighter.boosts),
        controls=controls,
    )
