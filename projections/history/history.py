"""Reading a log: its markers applied, and every version of the story kept within reach.

A `History` only grows, and a `Moment` never changes, so any thread can read a moment while another adds the next.
"""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from msgspec import Struct, field

from events import ids
from events.base import LedgerEvent, StoryEvent
from events.commands import StoryCommand
from events.commands.corrections import ReturnTo
from events.ids import ActionId, SeatId
from events.ledger import (
    ActionRestored,
    ActionRewritten,
    ActionStruck,
    ActionTaken,
    AnyDiceEvent,
    RequestRedone,
    RequestUndone,
)
from events.log.codec import Record
from events.log.kinds import STORY_KINDS
from events.story.encounter import EncounterOpened
from events.story.turns import ExchangeBegan
from projections.history import ledger as ledgers
from projections.history import story
from projections.history.index import Index
from projections.history.ledger import Ledger
from projections.history.story import Action, Step
from projections.history.throws import Throws
from rules.editions import EDITIONS

# Looking a type up is several times as quick as `isinstance` on a Struct, and every record is asked.
_NOTABLE = {kind for kind in STORY_KINDS if getattr(kind, "rewords", False)} | {ExchangeBegan, EncounterOpened}
LOOSE_KEPT = 50


class Stack(Struct, frozen=True, eq=False):
    top: "Moment"
    below: "Stack | None"


class Moment(Struct, eq=False):
    """One request, and how things stood once it was written."""

    seq: int = 0  # of its last record
    hash: str = ""
    request: str = ""
    by: SeatId = ids.GM_SEAT
    at: str = ""
    actions: tuple[Action, ...] = ()  # what was asked for, without the rewrites that followed from it
    changed: tuple[ActionId, ...] = ()  # the lines of the story that it added, rewrote, struck or restored
    step: Step | None = None
    undo: Stack | None = None
    redo: Stack | None = None
    ledger: Ledger = field(default_factory=Ledger)
    undone_rolls: tuple[Action, ...] = ()  # taken back in this exchange, with dice that nothing has used again
    reworded: str = ""  # the hash of the last request that could change how an earlier line reads

    @property
    def receipt(self) -> str:
        return f"{self.seq}:{self.hash}"

    @property
    def asked(self) -> Action:
        """The last action: the only one, if the request was not play."""
        return self.actions[-1]

    def __repr__(self) -> str:
        return f"Moment({self.request}, seq={self.seq})"


Version = tuple[Moment, Action | None]  # None: struck or undone by that request


def _crosses_exchange(reversal: Moment, request: Moment) -> bool:
    events = (event for action in request.actions for event in action.events)
    return EDITIONS[reversal.asked.rules].undone_exchanges_keep_tries and any(
        isinstance(event, ExchangeBegan | EncounterOpened) for event in events
    )


class History:
    def __init__(self) -> None:
        self.moments: list[Moment] = [Moment()]
        self.order: list[ActionId] = []  # every line of the story, struck ones too
        self.lines: dict[ActionId, tuple[Version, ...]] = {}
        self.versions: dict[int, Action] = {}  # every action, by the seq of its first record
        self.throws = Throws()
        self.index = Index()
        # What readers have worked out, and check before they use it again.
        self.openings: tuple[Step, ...] = ()
        self.readings: dict[Hashable, Any] = {}

    @property
    def head(self) -> Moment:
        return self.moments[-1]

    def at(self, seq: int) -> Moment:
        """The last request that was whole at this seq."""
        return self.moments[bisect_right(self.moments, seq, key=attrgetter("seq")) - 1]

    def holding(self, seq: int) -> Moment:
        """The request that this record is part of."""
        return self.moments[bisect_left(self.moments, seq, key=attrgetter("seq"))]

    def between(self, first: int, last: int) -> list[Moment]:
        """The requests that ended at these seqs or between them."""
        seq = attrgetter("seq")
        return self.moments[bisect_left(self.moments, first, key=seq) : bisect_right(self.moments, last, key=seq)]

    def standing(self, action: ActionId, seq: int) -> Action | None:
        """The version of an action that stood at this seq."""
        return next((version for moment, version in reversed(self.lines.get(action, ())) if moment.seq <= seq), None)

    def latest(self, action: ActionId, seq: int) -> Action | None:
        """The same, or else the version that was last taken back."""
        versions = reversed(self.lines.get(action, ()))
        return next((version for moment, version in versions if version and moment.seq <= seq), None)

    def extend(self, records: Iterable[Record]) -> None:
        for _, request in groupby(records, attrgetter("request")):
            self.add(list(request))

    def add(self, records: Sequence[Record]) -> None:
        """Take in one whole request."""
        before, last = self.moments[-1], records[-1]
        now = Moment(
            last.seq, last.hash, last.request, last.by, last.at, (), (),
            before.step, before.undo, before.redo, before.ledger, before.undone_rolls, before.reworded,
        )  # fmt: skip
        changes = self._read(records, now)
        if changes:
            self._retell(before, now, changes)
        self.moments.append(now)

    def _read(self, records: Sequence[Record], now: Moment) -> dict[ActionId, Action | None]:
        changes: dict[ActionId, Action | None] = {}
        begun: dict[ActionId, tuple[Record, ActionTaken, list[StoryEvent], list[LedgerEvent]]] = {}
        rewritten = set()
        for record in records:
            event: Any = record.event
            kind = type(event)
            if kind in STORY_KINDS:
                begun[record.action][2].append(event)
            elif kind is ActionTaken:
                begun[record.action] = (record, event, [], [])
            elif kind is ActionStruck:
                changes[event.action] = None
            elif kind is ActionRestored:
                changes[event.action] = self.versions[event.record]
            elif kind is ActionRewritten:
                rewritten.add(event.action)
            else:
                begun[record.action][3].append(event)
                if isinstance(event, AnyDiceEvent):
                    self.throws.add(record, event, now.ledger.commitment)
                now.ledger = ledgers.evolve(now.ledger, record, event)
        asked = []
        for record, taken, events, noted in begun.values():
            action = Action(
                record.action, record.seq, record.by, record.at, taken.command, taken.rules, tuple(events), tuple(noted)
            )
            self.versions[action.seq] = action
            if isinstance(taken.command, StoryCommand):
                changes[action.id] = action
                self._index(action, now, played=action.id not in rewritten)
            else:
                now.reworded = now.hash
            if action.id not in rewritten:
                asked.append(action)
        now.actions = tuple(asked)
        return changes

    def _index(self, action: Action, now: Moment, played: bool) -> None:
        self.index.add(action)
        for event in action.events:
            if type(event) not in _NOTABLE:
                continue
            if event.rewords:
                now.reworded = now.hash
            elif played:  # a new exchange has begun
                now.undone_rolls = ()

    def _retell(self, before: Moment, now: Moment, changes: dict[ActionId, Action | None]) -> None:
        now.changed = tuple(changes)
        taken_back = []
        for action_id, action in changes.items():
            versions = self.lines.get(action_id, ())
            self.lines[action_id] = (*versions, (now, action))
            if not versions and "." in action_id:
                insort(self.order, action_id, key=ids.place)
            elif not versions:
                self.order.append(action_id)
            elif action is None and (old := versions[-1][1]) and self.throws.of(action_id):
                taken_back.append(old)
        if now.undone_rolls or taken_back:
            self._settle_loose(now, changes, taken_back)

        if isinstance(now.actions[-1].command, StoryCommand):
            for played in filter(None, changes.values()):
                now.step = story.extended(now.step, played)
            now.undo, now.redo = Stack(now, before.undo), None
            return

        now.step = story.edited(before.step, changes)
        match now.asked.noted:
            case (RequestUndone(), *_) if before.undo:
                now.undo, now.redo = before.undo.below, Stack(before.undo.top, before.redo)
                if _crosses_exchange(now, before.undo.top):
                    again = self._undone_rolls(before.undo.top.actions[0].seq - 1, before.undo.top)
                    now.undone_rolls = (*again, *now.undone_rolls)[-LOOSE_KEPT:]
            case (RequestRedone(), *_) if before.redo:
                now.undo, now.redo = Stack(before.redo.top, before.undo), before.redo.below
                if _crosses_exchange(now, before.redo.top):
                    now.undone_rolls = ()
            case _:
                now.undo, now.redo = Stack(now, before.undo), None
                if isinstance(command := now.asked.command, ReturnTo):
                    again = [old for old in self._undone_rolls(command.at, now) if old not in now.undone_rolls]
                    now.undone_rolls = (*again, *now.undone_rolls)[-LOOSE_KEPT:]

    def _undone_rolls(self, seq: int, request: Moment) -> list[Action]:
        """Return the undone rolls that were on offer at this seq, less those whose dice the request's lines hold."""
        used = {throw for action in request.changed for throw in self.throws.of(action)}
        return [
            old
            for old in self.at(seq).undone_rolls
            if old.id not in self.throws.second_try and used.isdisjoint(self.throws.of(old.id))
        ]

    def _settle_loose(self, now: Moment, changes: dict[ActionId, Action | None], taken_back: list[Action]) -> None:
        in_use = {throw.seq for action_id, action in changes.items() if action for throw in self.throws.of(action_id)}
        retried = {self.throws.first_try.get(action_id) for action_id, action in changes.items() if action}
        kept = [
            old
            for old in now.undone_rolls
            if old.id not in retried and in_use.isdisjoint(each.seq for each in self.throws.of(old.id))
        ]
        # The earliest comes last, as after one undo at a time, so that playing them again pairs each with its own.
        now.undone_rolls = (*kept, *reversed(taken_back))[-LOOSE_KEPT:]
