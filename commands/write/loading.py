"""Reading a campaign from the database: from its snapshot on, or from its first record."""

import hashlib
from functools import cache
from pathlib import Path

import events
import projections
import rules
from commands import collector
from events.log import codec
from events.log.codec import Row
from events.store import snapshots, store
from events.store.database import Database, Session
from events.store.snapshots import StoredSnapshot
from projections.history import snapshot
from projections.history.campaign_view import CampaignView

LONG_READ = 500  # records


@cache
def _code_version() -> str:
    """Return a digest of all the code that could change what a snapshot holds, so that nobody has to remember to."""
    folders = (Path(package.__file__ or "").parent for package in (events, projections, rules))
    sources = (file.read_bytes() for folder in folders for file in sorted(folder.rglob("*.py")))
    return hashlib.sha256(b"".join(sources)).hexdigest()


def from_snapshot(db: Session, campaign_id: str) -> CampaignView:
    """Return the campaign at its snapshot, or empty if it has none that fits."""
    stored = snapshots.load(db, campaign_id, _code_version())
    return snapshot.decode(stored.body, stored.hash) if stored else CampaignView.empty()


def save_snapshot(database: Database, campaign_id: str, view: CampaignView) -> None:
    """Store the snapshot that is due for a campaign that stands like this, unless it is there already."""
    if (then := snapshot.due(view)) is None:
        return
    with database.session() as db:
        stored = snapshots.load(db, campaign_id, _code_version())
    if not (stored and stored.hash == then.moment.hash):
        new = StoredSnapshot(then.moment.seq, then.moment.hash, snapshot.encode(then))
        with database.session(write=True) as db:
            snapshots.save(db, campaign_id, new, _code_version())


def read_on(db: Session, campaign_id: str, view: CampaignView) -> CampaignView:
    """Add the records that follow the view's to its history, and return the view of the last."""
    seq, previous, (last, _) = view.moment.seq, view.moment.hash, store.head(db, campaign_id)
    with collector.paused(last - seq > LONG_READ):
        view.history.extend(codec.read(store.rows(db, campaign_id, seq, last), seq, previous))
        return view.caught_up()


def with_request(view: CampaignView, rows: list[Row]) -> CampaignView:
    """Add a request that was just written. Its rows are decoded, so that memory holds what a later load would."""
    view.history.add([codec.record_of(row) for row in rows])
    return view.caught_up()
