"""What a decider works with, and the guards that many share."""

from typing import Protocol

from events import ids
from events.base import StoryEvent
from events.errors import Refused
from events.ids import ActionId, FighterId
from events.story.aspect import InvokesChanged
from events.story.campaign import PoolChanged, SecretHidden, SecretRevealed
from events.story.fighter import PointsChanged, PointsReason
from events.values import Dice
from projections.fold import fold
from projections.state import Aspect, Encounter, Fighter, OpenRoll, State, Zone

_WAITS = {"defend": "a defense", "resolve": "its result to be settled", "absorb": "the damage to be absorbed"}
_OUT = {"conceded": "has conceded", "taken_out": "is taken out"}


class Roller(Protocol):
    def roll(self, count: int, fighter: FighterId) -> Dice:
        """The action's dice. `fighter` is who rolls, or the target of damage dice."""

    def none_due(self) -> None:
        """Refuses dice that were typed in for a roll that does not happen."""


class Context:
    """`state` always includes the events emitted so far."""

    def __init__(self, state: State, action: ActionId, roller: Roller) -> None:
        self.state, self.action, self.dice = state, action, roller
        self.events: list[StoryEvent] = []

    def emit(self, *events: StoryEvent) -> None:
        self.events += events
        self.state = fold(self.state, events)

    @property
    def fight(self) -> Encounter:
        if fight := self.state.fight:
            return fight
        raise Refused("No encounter is open. Open one first.")

    def fighter(self, fighter_id: str | None) -> Fighter:
        if fighter := self.state.fighters.get(fighter_id or ""):
            return fighter
        raise Refused("That fighter is not on the roster at this point.")

    def present(self, fighter_id: str | None) -> Fighter:
        order, fighter = self.fight.order, self.fighter(fighter_id)
        if fighter.id not in order:
            raise Refused(f"{fighter.name} is not in this encounter. Bring them in first.")
        return fighter

    def active(self, fighter_id: str | None, advice: str = "") -> Fighter:
        fighter = self.present(fighter_id)
        if not fighter.active:
            raise Refused(f"{fighter.name} {_OUT[fighter.status]}, and is out of the fight.{advice}")
        return fighter

    def able(self, fighter_id: str | None) -> Fighter:
        """For what can also be done between encounters."""
        return self.active(fighter_id) if self.state.fight else self.fighter(fighter_id)

    def aspect(self, aspect_id: str) -> Aspect:
        if aspect := self.state.aspects.get(aspect_id):
            return aspect
        raise Refused("That aspect is not in play at this point.", "aspect")

    def zone(self, zone_id: str) -> Zone:
        if zone := self.fight.zones.get(zone_id):
            return zone
        raise Refused("That zone is not on the map at this point.", "zone")

    def roll(self, contest_id: str | None, *stages: str) -> OpenRoll:
        roll = self.state.open_rolls.get(contest_id or "")
        if roll is None:
            raise Refused("The roll that this belongs to is no longer open.")
        if stages and roll.stage not in stages:
            raise Refused(f"That roll is waiting for {_WAITS[roll.stage]}.")
        return roll

    def no_open_rolls(self, doing: str, fighter: Fighter | None = None) -> None:
        for roll in self.state.open_rolls.values():
            involved = {roll.by, roll.target, roll.defense and roll.defense.fighter}
            if fighter is None or fighter.id in involved:
                who = self.fighter(roll.by if roll.task else roll.target).name
                what = f"{who}’s roll" if roll.task else f"The attack on {who}"
                raise Refused(f"{what} is still open. Finish or cancel it before {doing}.")

    def grant(self, aspect: Aspect, holder: str, count: int) -> None:
        """Give free invokes, or with a negative count take them."""
        if count:
            self.emit(InvokesChanged(aspect.id, aspect.text, holder, count))

    def set_hidden(self, subject: str, hidden: bool, text: str = "") -> None:
        if hidden != (subject in self.state.hidden):
            self.emit(SecretHidden(subject) if hidden else SecretRevealed(subject, text))

    def pay(self, fighter_id: str, delta: int, why: PointsReason) -> bool:
        """Change a fighter's fate points. Returns True if it was the GM's pool, as it is for the opposition."""
        fighter = None if fighter_id == ids.GM else self.fighter(fighter_id)
        # Points that the opposition won from hostile invokes are spent once the pool is dry.
        own = fighter and (fighter.side == "players" or (self.state.pool + delta < 0 <= fighter.points + delta))
        if fighter and own:
            if fighter.points + delta < 0:
                raise Refused(f"{fighter.name} has no fate point to spend.")
            self.emit(PointsChanged(fighter.id, delta, why))
            return False
        if self.state.pool + delta < 0:
            raise Refused("The GM’s pool has no fate point to spend.")
        self.emit(PoolChanged(delta, why))
        return True
