"""Finding the versions of actions that touched a thing, without walking the story. It only grows."""

from collections import defaultdict
from typing import Any, assert_never, get_args

from events import ids
from events.ids import ActionId, AspectId
from events.log.kinds import STORY_KINDS
from events.story.aspects import AspectCreated, AspectRemoved, AspectReworded
from events.story.base import RollEvent
from events.story.encounter import EncounterClosed, EncounterOpened
from events.story.harm import ConsequenceCleared, ConsequenceTaken
from events.story.roster import FighterJoined, FighterRenamed, FighterRetired, SheetWritten, TracksSized
from events.story.secrets import SecretHidden, SecretRevealed
from events.story.zones import ZoneMapped
from projections.history.story import Action

Touched = defaultdict[str, list[Action]]


_Noted = (
    FighterJoined
    | FighterRenamed
    | FighterRetired
    | TracksSized
    | ZoneMapped
    | AspectCreated
    | ConsequenceTaken
    | AspectReworded
    | AspectRemoved
    | ConsequenceCleared
    | SheetWritten
    | SecretHidden
    | SecretRevealed
    | EncounterOpened
    | EncounterClosed
)
# Looking a type up is several times as quick as `isinstance` on a Struct, and every event is asked.
_NOTED = set(get_args(_Noted))
_OF_ROLLS = {kind for kind in STORY_KINDS if issubclass(kind, RollEvent)}


class Index:
    """By the id of the thing. A version that is listed may since have been taken back.

    Other threads read it as it grows: use `get`, and copy the keys before going through them.
    """

    def __init__(self) -> None:
        self.rolls: defaultdict[ActionId, list[ActionId]] = defaultdict(list)  # each one's actions, by its first
        self.names: defaultdict[str, list[tuple[Action, str]]] = defaultdict(list)  # of fighters and zones
        self.attached: defaultdict[str, list[AspectId]] = defaultdict(list)  # to a fighter or a sheet
        self.hiders: Touched = defaultdict(list)
        self.revealers: Touched = defaultdict(list)
        self.rewriters: Touched = defaultdict(list)  # of a sheet
        self.removers: Touched = defaultdict(list)  # of an aspect
        self.retirers: Touched = defaultdict(list)
        self.opens: list[Action] = []
        self.closes: list[Action] = []
        # Each with its subject, whose earlier lines it can make read otherwise.
        self.retellers: list[tuple[str, Action]] = []
        self.mobs: set[str] = set()  # all who have ever been one

    def add(self, action: Action) -> None:
        opener = None
        event: Any
        for event in action.events:
            kind = type(event)
            if opener is None and kind in _OF_ROLLS:
                opener = ids.opener(event.roll)
                if action.id not in self.rolls[opener]:
                    self.rolls[opener].append(action.id)
            elif kind in _NOTED:
                self._note(action, event)

    def _retells(self, subject: str, action: Action) -> None:
        if ids.maker(subject) != action.id:
            self.retellers.append((subject, action))

    def _note(self, action: Action, event: _Noted) -> None:
        match event:
            case FighterJoined() | FighterRenamed():
                self.names[event.fighter].append((action, event.name))
                self._retells(event.fighter, action)
            case FighterRetired():
                self.retirers[event.fighter].append(action)
                self._retells(event.fighter, action)
            case TracksSized():
                if event.quality or event.fighter in self.mobs:  # a mob's name takes a plural verb
                    self.mobs.add(event.fighter)
                    self._retells(event.fighter, action)
            case ZoneMapped():
                self.names[event.zone].append((action, event.name))
            case AspectCreated() | ConsequenceTaken():
                if event.fighter:
                    self.attached[event.fighter].append(event.aspect)
                    if isinstance(event, AspectCreated) and event.sort == "character":
                        self.attached[ids.sheet(event.fighter)].append(event.aspect)
            case AspectReworded():
                self.removers[event.was].append(action)
                for owner in (event.fighter,) if event.slot else (event.fighter, ids.sheet(event.fighter)):
                    self.attached[owner].append(event.aspect)
            case AspectRemoved() | ConsequenceCleared():
                self.removers[event.aspect].append(action)
            case SheetWritten():
                self.rewriters[ids.sheet(event.fighter)].append(action)
            case SecretHidden():
                self.hiders[event.subject].append(action)
                self._retells(event.subject, action)
            case SecretRevealed():
                self.revealers[event.subject].append(action)
                self._retells(event.subject, action)
            case EncounterOpened():
                self.opens.append(action)
            case EncounterClosed():
                self.closes.append(action)
            case _:
                assert_never(event)
