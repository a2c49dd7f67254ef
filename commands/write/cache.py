"""The folded campaigns that a process keeps in memory, checked against the database on every use."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import cachetools

from commands import collector
from events.errors import StoreError
from events.log import codec
from events.log.codec import Row
from events.store import store
from events.store.database import Session
from events.store.engines import LOCK_WAIT_SECONDS
from projections.history.campaign_view import CampaignView

QUEUE_SECONDS = 3 * LOCK_WAIT_SECONDS
LONG_READ = 500  # records
MAX_CAMPAIGNS = 128
MAX_RECORDS = 400_000  # over all campaigns; the one in use is kept whatever its size


def load(db: Session, campaign_id: str, view: CampaignView, last: int) -> CampaignView:
    """Read on from where the table is, to record `last`."""
    seq, previous = view.moment.seq, view.moment.hash
    with collector.paused(last - seq > LONG_READ):
        view.history.extend(codec.read(store.rows(db, campaign_id, seq, last), seq, previous))
        return view.caught_up()


def taken_in(view: CampaignView, rows: list[Row]) -> CampaignView:
    """The rows are decoded, not reused as events, so that memory holds exactly what a later load would."""
    view.history.add([codec.record_of(row) for row in rows])
    return view.caught_up()


class Cached:
    def __init__(self, campaign_id: str) -> None:
        self.campaign_id = campaign_id
        self.view = CampaignView.empty()
        self._writing = threading.Lock()
        self._growing = threading.Lock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Queues this process's writers, which is fairer than the database's lock."""
        if not self._writing.acquire(timeout=QUEUE_SECONDS):
            raise StoreError("The database is busy, or locked by another program. Nothing was written. Try again.")
        try:
            yield
        finally:
            self._writing.release()

    def current(self, db: Session, head: tuple[int, str] | None = None) -> CampaignView:
        """`head` is the log's, if the caller has just read it."""
        view = self.view
        if (head or store.head(db, self.campaign_id)) == (view.moment.seq, view.moment.hash):
            return view
        with self._growing:
            view, (last, _) = self.view, store.head(db, self.campaign_id)
            if view.moment.seq and store.hash_at(db, self.campaign_id, view.moment.seq) != view.moment.hash:
                view = CampaignView.empty()  # a backup was restored
            try:
                self.view = load(db, self.campaign_id, view, last)
            except BaseException:
                self.view = CampaignView.empty()  # its history may hold part of what was read
                raise
            return self.view

    def advance(self, before: CampaignView, rows: list[Row]) -> None:
        with self._growing:
            if self.view.moment is before.moment:  # or else a reader has caught up already
                self.view = taken_in(before, rows)


class Cache:
    def __init__(self) -> None:
        self._campaigns: cachetools.LRUCache[str, Cached] = cachetools.LRUCache(MAX_CAMPAIGNS)
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._campaigns)

    def __getitem__(self, campaign_id: str) -> Cached:
        with self._lock:
            if campaign_id not in self._campaigns:
                # A campaign grows after it is put in, which `getsizeof` would not see.
                while self._records() > MAX_RECORDS:
                    self._campaigns.popitem()
                self._campaigns[campaign_id] = Cached(campaign_id)
            return self._campaigns[campaign_id]

    def _records(self) -> int:
        peek = cachetools.Cache.__getitem__  # `values()` would count as a use of each
        return sum(peek(self._campaigns, each).view.moment.seq for each in self._campaigns)
