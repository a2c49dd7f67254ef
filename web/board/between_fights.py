"""The data for the page between fights: wounds, gear, and what the passing of time would do."""

from dataclasses import dataclass

from commands.decide.sandbox import Sandbox
from events.commands.base import StoryCommand
from events.commands.campaign import Milestone, NewScene, NewSession
from events.ids import FighterId
from events.values import MilestoneSize, Weapon
from projections.fighter import Fighter
from projections.queries.recovery import healers, remedy
from projections.queries.weapons import spent_weapons
from projections.state import Aspect
from projections.words import listed, quoted
from web.board.board import Board


@dataclass
class BetweenFights:
    board: Board

    def wounded(self, side: str) -> list[tuple[Fighter, list[Aspect]]]:
        state = self.board.state
        found = ((each, [*state.consequences(each.id).values()]) for each in state.fighters.values())
        return [(fighter, wounds) for fighter, wounds in found if wounds and fighter.side == side]

    @property
    def characters(self) -> list[Fighter]:
        return [each for each in self.board.state.fighters.values() if each.role == "pc"]

    @property
    def spent(self) -> list[tuple[Fighter, list[tuple[Weapon, int]]]]:
        """Those of the party who could restock, with each weapon's uses left."""
        state = self.board.state
        party = (each for each in state.fighters.values() if each.side == "players")
        return [(each, weapons) for each in party if (weapons := spent_weapons(state, each))]

    def healer(self, wound: Aspect) -> FighterId | None:
        """Return this seat's best healer for a wound, if it can be treated now."""
        state = self.board.state
        able = healers(state, wound) if not state.in_conflict and remedy(state, wound) == "treatment" else ()
        here = (each for each in able if not state.fight or (each.active and state.is_fighting(each.id)))
        return next((each.id for each in here if self.board.holds(each.id)), None)

    def _effects(self, command: StoryCommand) -> str:
        """Describe what a command would do.

        It is tried in a sandbox, so the page cannot promise what the rules won't do.
        """
        before, sandbox = self.board.state, Sandbox(self.board.state)
        sandbox.act(command)
        after = sandbox.state
        gone = [quoted(each.text) for each in before.aspects.values() if each.slot and each.id not in after.aspects]
        changed = [
            f"{each.name} ({each.points} to {after.fighters[each.id].points})"
            for each in before.fighters.values()
            if after.fighters[each.id].points != each.points
        ]
        treated = [
            quoted(each.text) for each in after.aspects.values() if each.treated and not before.aspects[each.id].treated
        ]
        effects = {"Fate points change for": changed, "It clears": gone, "It begins to heal": treated}
        return " ".join(f"{start} {listed(items)}." for start, items in effects.items() if items)

    def after_scene(self) -> str:
        return self._effects(NewScene())

    def after_session(self) -> str:
        return self._effects(NewSession())

    def after_milestone(self, size: MilestoneSize) -> str:
        return self._effects(Milestone(size))
