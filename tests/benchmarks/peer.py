"""The peer: the same events and the same fold on the `eventsourcing` library, set up as fast as it safely goes.

It follows the library's immutable style, so its cache is on and need not deep-copy. It stores the same records in
SQLite with the same durability. It is spared our hash chain, permissions, and the history behind undo and replay.
"""

from dataclasses import dataclass
from uuid import UUID, uuid4

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import datetime_now_with_tzinfo

from commands.decide import decide
from commands.request.binding import bind
from events import ids
from events.base import StoryEvent
from events.ledger import ActionTaken
from events.log.kinds import KINDS
from projections.fold import fold
from projections.state import EMPTY, State
from rules.options import RULES_VERSION

STORY = {kind: cls for kind, cls in KINDS.items() if issubclass(cls, StoryEvent)}


@dataclass(frozen=True)
class Recorded:
    originator_id: UUID
    originator_version: int
    at: str
    by: str
    request: str
    action: str
    kind: str
    data: dict


@dataclass(frozen=True)
class Campaign:
    id: UUID
    version: int
    state: State


def project(campaign, events):
    state, last = campaign.state if campaign else EMPTY, None
    for last in events:
        if kind := STORY.get(last.kind):
            state = fold(state, (msgspec.convert(last.data, kind),))
    return Campaign(last.originator_id, last.originator_version, state) if last else campaign


class Peer(Application[UUID]):
    def __init__(self, path):
        super().__init__({
            "PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path),
            "AGGREGATE_CACHE_MAXSIZE": "128", "DEEPCOPY_FROM_AGGREGATE_CACHE": "n",
        })  # fmt: skip
        with self.recorder.datastore.transaction(commit=False) as cursor:
            cursor.execute("SELECT * FROM pragma_journal_mode, pragma_synchronous")
            durability = list(cursor.fetchone())
        assert durability == ["wal", 2], f"the peer must be as durable as fatelog, not {durability}"

    def take_in(self, records):
        """Store an exported log, and return its id here."""
        campaign = uuid4()
        fields = ("seq", "at", "by", "request", "action", "kind", "data")
        self.save(*(Recorded(campaign, *(record[name] for name in fields)) for record in records))
        return campaign

    def rebuilt(self, campaign_id):
        self.repository.cache = type(self.repository.cache)(maxsize=128)
        return self.repository.get(campaign_id, projector_func=project).state

    def submit(self, campaign_id, command):
        """For a command that rolls no dice."""
        campaign = self.repository.get(campaign_id, projector_func=project)
        self.repository.cache.put(campaign_id, campaign)  # the library would keep the version that it first read
        first, at = campaign.version + 1, datetime_now_with_tzinfo().isoformat(timespec="milliseconds")
        action, bound = ids.action_at(first), bind(campaign.state, command)
        events, _ = decide(campaign.state, action, bound, None)
        plain = enumerate(map(msgspec.to_builtins, (ActionTaken(bound, RULES_VERSION), *events)), first)
        self.save(
            *(Recorded(campaign_id, seq, at, "gm", f"r{first}", action, data.pop("kind"), data) for seq, data in plain)
        )
