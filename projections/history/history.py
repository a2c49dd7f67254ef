"""A log, read through: every request, and every version of every action, within reach by id or by seq.

A `History` only grows, and a `Moment` never changes, so any thread can read a moment while another adds the next.
One that begins at a snapshot raises `NotLoaded` for whatever lies before it.
"""

from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, TypeVar

from events import ids
from events.base import LedgerEvent, StoryEvent
from events.commands import StoryCommand
from events.commands.corrections import ReturnTo
from events.ids import ActionId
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
from events.story.base import RollEvent
from events.story.encounter import EncounterOpened
from events.story.turns import ExchangeBegan
from projections.history import ledger as ledgers
from projections.history import story, undone_rolls
from projections.history.index import INDEXED_KINDS, Entry, Index, StoredIndex
from projections.history.moment import Moment, Stack
from projections.history.not_loaded import NotLoaded, check_loaded
from projections.history.story import Action
from projections.history.throws import Throws

T = TypeVar("T")
Version = tuple[Moment, Action | None]  # a request, and the line as it left it: None if struck or undone

# Looking a type up is several times as quick as `isinstance` on a Struct, and every event is asked.
_OF_ROLLS = {kind for kind in STORY_KINDS if issubclass(kind, RollEvent)}
_REWORDING = {kind for kind in STORY_KINDS if issubclass(kind, StoryEvent) and kind.rewords}
_BEGIN_EXCHANGE = {ExchangeBegan, EncounterOpened}
_NOTABLE = INDEXED_KINDS | _REWORDING | _BEGIN_EXCHANGE
_SEQ = attrgetter("seq")
_CHUNK = 32


class History:
    def __init__(self, first: Moment | None = None, stored: StoredIndex | None = None) -> None:
        """Begin an empty history, or one that goes on from a snapshot's moment and index."""
        self._stored = stored or StoredIndex()
        self.snapshot_seq = self._stored.seq  # the last record that is not loaded
        self._moments = [first or Moment()]
        self._order: list[ActionId] = []  # every line of the story, struck ones too
        self._lines: dict[ActionId, tuple[Version, ...]] = {}
        self._by_seq: dict[int, Action] = {}
        self._rolls: defaultdict[ActionId, list[ActionId]] = defaultdict(list)
        self._remembered: dict[Hashable, Any] = {}
        self.throws = Throws(self.snapshot_seq)
        self.index = Index(self._stored)

    @property
    def head(self) -> Moment:
        return self._moments[-1]

    @property
    def records_loaded(self) -> int:
        return self.head.seq - self.snapshot_seq

    @property
    def requests_loaded(self) -> int:
        return len(self._moments) - 1

    def check_whole(self) -> None:
        """Raise `NotLoaded` unless the whole log is here."""
        if self.snapshot_seq:
            raise NotLoaded

    def at(self, seq: int) -> Moment:
        """Return the last request that was whole at this seq."""
        if seq < self.snapshot_seq:
            self.check_whole()
        return self._moments[bisect_right(self._moments, seq, key=_SEQ) - 1]

    def before(self, request: Moment) -> Moment:
        """Return the request before this one."""
        return self.at(request.actions[0].seq - 1)

    def holding(self, seq: int) -> Moment:
        """Return the request that this record is part of."""
        if seq <= self.snapshot_seq:
            self.check_whole()
        return self._moments[bisect_left(self._moments, seq, key=_SEQ)]

    def between(self, first: int, last: int) -> list[Moment]:
        """Return the requests that ended at these seqs or between them."""
        if first <= self.snapshot_seq:
            self.check_whole()
        return self._moments[bisect_left(self._moments, first, key=_SEQ) : bisect_right(self._moments, last, key=_SEQ)]

    def action_at(self, seq: int) -> Action:
        """Return the version of an action that begins at this record."""
        if seq <= self.snapshot_seq:
            self.check_whole()
        return self._by_seq[seq]

    def versions(self, line: ActionId) -> tuple[Version, ...]:
        """Return all that has happened to a line, oldest first. An id that names no line has no versions."""
        found = self._lines.get(line)
        if found is None:
            check_loaded(line, self.snapshot_seq)
        return found or ()

    def first_request(self, line: ActionId) -> Moment:
        """Return the request that added a line to the story."""
        return self.versions(line)[0][0]

    def standing(self, line: ActionId, seq: int) -> Action | None:
        """Return the version of a line that stood at this seq."""
        for moment, version in reversed(self.versions(line)):
            if moment.seq <= seq:
                return version
        return None

    def latest(self, line: ActionId, seq: int) -> Action | None:
        """Return the version that stood at this seq, or else the one that was last taken back."""
        for moment, version in reversed(self.versions(line)):
            if version and moment.seq <= seq:
                return version
        return None

    def stands(self, entry: Entry, seq: int) -> bool:
        """Return whether the version in this entry of the index stood at this seq."""
        if entry.seq <= self.snapshot_seq:  # no line from before a snapshot changes after it: see `_change_lines`
            return entry.seq not in self._stored.taken_back
        version = self.standing(entry.id, seq)
        return version is not None and version.seq == entry.seq

    def is_made(self, thing: str, seq: int) -> bool:
        """Return whether the action that made a thing stood at this seq."""
        if ids.owner(thing) in self._stored.things:
            return ids.owner(thing) not in self._stored.unmade
        return self.standing(ids.maker(thing), seq) is not None

    def steps_of_roll(self, opener: ActionId) -> Sequence[ActionId]:
        """Return every line that was ever part of the roll that this action opened."""
        found = self._rolls.get(opener)
        if found is None:
            check_loaded(opener, self.snapshot_seq)
        return found or ()

    def lines(self, first: ActionId | None = None, end: ActionId | None = None) -> list[ActionId]:
        """Return the lines from `first` up to `end`, struck ones too. None leaves that side open."""
        if first is None or ids.place(first)[0] <= self.snapshot_seq:
            self.check_whole()
        return self._order[self._index_of(first) if first else None : self._index_of(end) if end else None]

    def lines_before(self, line: ActionId) -> Iterator[ActionId]:
        """Yield the lines before this place, newest first, struck ones too."""
        while end := self._index_of(line):
            chunk = self._order[max(0, end - _CHUNK) : end]
            yield from reversed(chunk)
            line = chunk[0]  # found again by its place, since a correction may insert a line meanwhile
        self.check_whole()

    def _index_of(self, line: ActionId) -> int:
        return bisect_left(self._order, ids.place(line), key=ids.place)

    def remembered(self, key: Hashable, make: Callable[[], T]) -> T:
        """Return a reader's own cache, which is made on first use and dropped with this history."""
        found: T = self._remembered[key] if key in self._remembered else self._remembered.setdefault(key, make())
        return found

    def forget(self) -> None:
        """Drop every reader's cache."""
        self._remembered.clear()

    def extend(self, records: Iterable[Record]) -> None:
        for _, request in groupby(records, attrgetter("request")):
            self.add(list(request))

    def add(self, records: Sequence[Record]) -> None:
        """Take in one whole request. If that raises, the history is of no more use."""
        before, last = self._moments[-1], records[-1]
        now = Moment(
            last.seq, last.hash, last.request, last.by, last.at, (), (),
            before.step, before.undo, before.redo, before.ledger, before.undone_rolls, before.reworded,
        )  # fmt: skip
        if changes := self._read(records, now):
            self._change_lines(now, changes)
            self._change_story(before, now, changes)
        self._moments.append(now)

    def _read(self, records: Sequence[Record], now: Moment) -> dict[ActionId, Action | None]:
        """Gather the records into actions. Return the lines that they change, with None for those taken back."""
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
                changes[event.action] = self.action_at(event.record)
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
            self._by_seq[action.seq] = action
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
        opener = None
        event: Any
        for event in action.events:
            kind = type(event)
            if opener is None and kind in _OF_ROLLS:
                opener = ids.opener(event.roll)
                if action.id not in self._rolls[opener]:
                    self._rolls[opener].append(action.id)
            if kind not in _NOTABLE:
                continue
            if kind in INDEXED_KINDS:
                self.index.add(action, event)
            if kind in _REWORDING:
                now.reworded = now.hash
            elif kind in _BEGIN_EXCHANGE and played:
                now.undone_rolls = ()

    def _change_lines(self, now: Moment, changes: dict[ActionId, Action | None]) -> None:
        now.changed = tuple(changes)
        taken_back = []
        for line, action in changes.items():
            versions = self.versions(line)  # which refuses a line from before the snapshot
            self._lines[line] = (*versions, (now, action))
            if not versions and "." in line:
                insort(self._order, line, key=ids.place)
            elif not versions:
                self._order.append(line)
            elif action is None and (old := versions[-1][1]) and self.throws.of(line):
                taken_back.append(old)
        if now.undone_rolls or taken_back:
            now.undone_rolls = undone_rolls.after_changes(self.throws, now.undone_rolls, changes, taken_back)

    def _change_story(self, before: Moment, now: Moment, changes: dict[ActionId, Action | None]) -> None:
        """Work out the request's story, and what undo and redo will reach next."""
        if isinstance(now.asked.command, StoryCommand):
            for played in filter(None, changes.values()):
                now.step = story.extended(now.step, played)
            now.undo, now.redo = Stack(now, before.undo), None
            return

        now.step = story.edited(before.step, changes)
        match now.asked.noted:
            case (RequestUndone(), *_) if before.undo:
                undone = before.undo.top
                now.undo, now.redo = before.undo.below, Stack(undone, before.redo)
                if undone_rolls.crosses_exchange(now, undone):
                    again = undone_rolls.still_unused(self.throws, self.before(undone), undone)
                    now.undone_rolls = undone_rolls.latest(*again, *now.undone_rolls)
            case (RequestRedone(), *_) if before.redo:
                now.undo, now.redo = Stack(before.redo.top, before.undo), before.redo.below
                if undone_rolls.crosses_exchange(now, before.redo.top):
                    now.undone_rolls = ()
            case _:
                now.undo, now.redo = Stack(now, before.undo), None
                if isinstance(command := now.asked.command, ReturnTo):
                    unused = undone_rolls.still_unused(self.throws, self.at(command.at), now)
                    again = [old for old in unused if old not in now.undone_rolls]
                    now.undone_rolls = undone_rolls.latest(*again, *now.undone_rolls)
