"""A state to draw fighters from: the live one, a frame of the replay, or either side of a preview."""

from functools import cached_property

from events.ids import FighterId
from events.values import Modifier
from projections.lens.visibility import Lens
from projections.queries import harm
from projections.queries.tasks import treatable
from projections.state import Aspect, Fighter, OpenAttack, OpenHit, OpenRoll, State
from projections.timeline.working import modifier_name
from rules.absorption import Way
from rules.options import PRESET_NAMES
from web.board.cards import Card, card_of, controls_of, tracks_of


class View:
    """Read-only. What differs from `before` is highlighted."""

    controls = False

    def __init__(self, lens: Lens, state: State, before: State | None = None) -> None:
        self._lens, self.seat, self.state, self.before = lens, lens.seat, state, before or state

    def name(self, key: str | None) -> str:
        fighter = self.state.fighter(key)
        return fighter.name if fighter else self._lens.name(key)

    def holds(self, fighter: FighterId | None) -> bool:
        return self.controls and self.seat.holds(fighter)

    @property
    def gm(self) -> bool:
        return self.controls and self.seat.gm

    @property
    def rules(self) -> str:
        return PRESET_NAMES[self.state.preset][0]

    @cached_property
    def cards(self) -> list[Fighter]:
        """In turn order. Between fights, the rest of the party and those ready for the next are there too."""
        state = self.state
        waiting = (each for each in state.fighters.values() if each.side == "players" or each.encounter is None)
        return list({each.id: each for each in (*state.lineup, *(() if state.fight else waiting))}.values())

    @cached_property
    def scenery(self) -> list[Aspect]:
        return [each for each in self.state.aspects.values() if each.fighter is None]

    @cached_property
    def _with_invokes(self) -> list[Aspect]:
        """Those in play: a free invoke on an absent foe's wound can wait for their return."""
        here = {None, *(each.id for each in self.cards)}
        return [each for each in self.state.aspects.values() if each.invokes and each.fighter in here]

    def card(self, fighter: Fighter) -> Card:
        controls = controls_of(self.state, fighter, self.gm) if self.holds(fighter.id) else None
        return card_of(self.state, self.before, fighter, self._with_invokes, controls)

    tracks = staticmethod(tracks_of)

    def wounds(self, healer: Fighter) -> list[Aspect]:
        return treatable(self.state, healer)

    def modifier(self, modifier: Modifier) -> str:
        return modifier_name(modifier, self.name)

    def roll_name(self, roll: OpenRoll) -> str:
        return f"the roll against {self.name(roll.target)}" if roll.target else f"{self.name(roll.by)}’s roll"

    def ways(self, roll: OpenAttack | OpenHit) -> list[Way]:
        return harm.ways(self.state, roll)

    def describe(self, way: Way) -> str:
        return harm.describe(way).capitalize()
