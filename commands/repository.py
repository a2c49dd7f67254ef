"""The campaigns of one database. The dashboard, the API and the command line read and write only through this."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import replace

from commands.correct.requested_edits import reaches_back_to
from commands.request.sanitizing import clean_text
from commands.write.cache import Cache, CachedCampaign
from commands.write.seated import seated_fighters
from commands.write.staged_writer import StagedWriter
from commands.write.writer import Answer, Writer
from events import ids
from events.commands import Command
from events.commands.ledger import AssignSeat, CommitSeed
from events.errors import Refused, Stale, StoreError
from events.ids import GM_SEAT, FighterId, SeatId
from events.log import codec
from events.store import schema, store, vault
from events.store.database import Database, Session, default_url
from events.store.store import Campaign
from projections.history.campaign_view import CampaignView
from projections.history.not_loaded import NotLoaded
from projections.lens.visibility import Lens
from projections.words import either, quoted

TRIES = 3  # at deciding something long before the campaign moves on
SHORT = 1_000  # records, which take a fraction of a second to decide

T = TypeVar("T")


class CampaignRepository:
    def __init__(self, url: str | Path | None = None, create: bool = True, has_backups: bool = False) -> None:
        """A database that `has_backups` is not made anew. If it is lost, each use fails until it is replaced."""
        self.database = Database(url or default_url())
        try:
            if has_backups:
                self.database.open(schema.migrate_unless_lost, wait=True)
            else:
                self.database.open(schema.migrate if create else schema.migrate_existing)
        except StoreError:
            self.database.engine.dispose()
            raise
        self.cache = Cache()
        self.on_write: Callable[[str], None] = lambda campaign_id: None

    def close(self) -> None:
        self.database.close()

    def campaigns(self) -> list[Campaign]:
        with self.database.session() as db:
            return store.campaigns(db)

    def find(self, name: str | None) -> Campaign:
        """Return the campaign of this name, which may be left out while there is only one campaign."""
        with self.database.session() as db:
            if name is not None and (found := store.named(db, clean_text(name))):
                return found
            known = store.campaigns(db)
        if name is None and len(known) == 1:
            return known[0]
        if not known:
            raise Refused("This database holds no campaign yet.")
        fault = "Say which campaign with --campaign" if name is None else f"There is no campaign “{name}”. Choose"
        raise Refused(f"{fault}: {either(quoted(each.name) for each in known[:20])}.")

    def open(self, campaign_id: str) -> tuple[Campaign, CampaignView]:
        """Return a campaign as it stands. It may begin at a snapshot, so reading it may raise `NotLoaded`."""
        cached = self.cache[campaign_id]
        with self.database.session() as db:
            campaign, head = store.campaign_and_head(db, campaign_id)
            try:
                view = cached.current(db, head)
            except NotLoaded:
                view = cached.whole(db)
        self.cache.count(cached)
        cached.save_snapshot(self.database)
        return campaign, view

    def view(self, campaign_id: str) -> CampaignView:
        return self.open(campaign_id)[1]

    def whole_view(self, campaign_id: str) -> CampaignView:
        """Return a campaign as it stands, with every record loaded."""
        cached = self.cache[campaign_id]
        with self.database.session() as db:
            view = cached.whole(db, store.campaign_and_head(db, campaign_id)[1])
        self.cache.count(cached)
        return view

    def seated(self, campaign_id: str, view: CampaignView) -> frozenset[FighterId]:
        """Return the fighters who have a player."""
        with self.database.session() as db:
            return seated_fighters(db, campaign_id, view)

    def holds(self, campaign_id: str, seq: int, hashed: str) -> bool:
        """Return whether the log has a record with this seq and hash."""
        with self.database.session() as db:
            return store.hash_at(db, campaign_id, seq) == hashed

    def create(self, name: str) -> Campaign:
        with self.database.session(write=True) as db:
            return _new_campaign(db, name).campaign

    def update(self, campaign_id: str, **changes: Any) -> Campaign:
        """Rename, archive, or change the invitation. None of them is part of the log."""
        with self.database.session(write=True) as db:
            changed = replace(store.campaign(db, campaign_id, lock=True), **changes)
            changed = replace(changed, name=clean_text(changed.name))
            store.update_campaign(db, changed)
        return changed

    @contextmanager
    def writing(self, campaign_id: str) -> Iterator[Writer]:
        """Lock a campaign for one request. The cache and the viewers hear of it only after the commit."""
        cached = self.cache[campaign_id]
        if not cached.view.moment.seq:
            self.open(campaign_id)  # a long first read should not hold the database's lock
        with cached.write_lock():
            with self.database.session(write=True) as db:
                writer = Writer(db, store.campaign(db, campaign_id, lock=True), cached.current(db), live=True)
                yield writer
            if writer.rows:
                cached.advance(writer.view, writer.rows)
        self.cache.count(cached)
        self.on_write(campaign_id)
        cached.save_snapshot(self.database)

    @contextmanager
    def scripting(self, name: str) -> Iterator[Writer]:
        """Lock a campaign for a few requests, all or none. Makes the campaign if it is new."""
        name = clean_text(name)
        with self.database.session() as db:
            own = CachedCampaign(found.id) if (found := store.named(db, name)) else None
            if own:
                own.whole(db)  # a long read should not hold the database's lock
        with self.database.session(write=True) as db:
            if found := store.named(db, name):
                own = own if own and own.campaign_id == found.id else CachedCampaign(found.id)
                yield Writer(db, store.campaign(db, found.id, lock=True), own.whole(db))
            else:
                yield _new_campaign(db, name)

    def run_script(self, name: str, script: Callable[[Writer], T]) -> T:
        """Write any number of requests, all or none. Makes the campaign if it is new.

        Others write on while it is decided. If one of them writes to this campaign, `script` runs again.
        """
        name = clean_text(name)
        for _ in range(TRIES):
            with self.database.session() as db:
                if found := store.named(db, name):
                    stage = StagedWriter(db, found, CachedCampaign(found.id).whole(db))
                else:
                    stage = StagedWriter(db, store.new_campaign(name), CampaignView.empty())
                    _commit_first_seed(stage)
                result = script(stage)
            with self.database.session(write=True) as db:
                if stage.write(db):
                    return result
            if len(stage.staged) <= SHORT:
                with self.scripting(name) as writer:
                    return script(writer)
        raise Stale(
            f"“{name}” moved on each of the {TRIES} times that this script was decided. Nothing was applied. "
            "Play it while the table is quiet, or in shorter parts."
        )

    def submit(
        self, campaign_id: str, commands: Sequence[Command], by: SeatId = GM_SEAT, key: str | None = None
    ) -> Answer:
        """Decide and write one request."""
        try:
            return self._submit(campaign_id, commands, by, key)
        except NotLoaded:
            self.whole_view(campaign_id)
            return self._submit(campaign_id, commands, by, key)

    def _submit(self, campaign_id: str, commands: Sequence[Command], by: SeatId, key: str | None) -> Answer:
        first = reaches_back_to(commands[0])
        if first is not None and self.view(campaign_id).moment.seq - first > SHORT:
            return self._decide_then_lock(campaign_id, commands, by, key)
        with self.writing(campaign_id) as writer:
            return writer.submit(commands, by, key)

    def _decide_then_lock(self, campaign_id: str, commands: Sequence[Command], by: SeatId, key: str | None) -> Answer:
        """Only this campaign's writers in this process wait while it is decided. SQLite's lock would hold up all."""
        cached = self.cache[campaign_id]
        with cached.write_lock():
            for _ in range(TRIES):
                with self.database.session() as db:
                    campaign, head = store.campaign_and_head(db, campaign_id)
                    stage = StagedWriter(db, campaign, cached.current(db, head))
                    answer = stage.submit(commands, by, key)
                if not stage.rows:
                    return answer  # a retry, which was answered before
                with self.database.session(write=True) as db:
                    if stage.write(db):
                        break
            else:
                raise Stale(f"Play moved on each of the {TRIES} times that this was decided. Try it in a quiet moment.")
            cached.advance(stage.view, stage.rows)
        self.on_write(campaign_id)
        return answer

    def add_seat(self, campaign_id: str, command: AssignSeat, by: SeatId = GM_SEAT) -> tuple[SeatId, str]:
        """Return the new seat and its token, which is shown this once."""
        with self.writing(campaign_id) as writer:
            return add_seat(writer, command, by)

    def export(self, campaign_id: str, lens: Lens) -> Iterator[str]:
        """Return the log's lines as the lens's seat may see them."""
        lens.view.history.check_whole()  # now, and not in mid-stream. Loading it all also checks its hash chain
        return self._exported(campaign_id, lens)

    def _exported(self, campaign_id: str, lens: Lens) -> Iterator[str]:
        """A slow reader holds no connection."""
        last = lens.view.moment.seq
        for after in range(0, last, store.BATCH):
            with self.database.session() as db:
                rows = store.batch(db, campaign_id, after, last)
            for row in rows:
                secret = not lens.seat.gm and lens.withholds(codec.record_of(row))
                yield codec.withheld(row) if secret else codec.exported(row)


def add_seat(writer: Writer, command: AssignSeat, by: SeatId) -> tuple[SeatId, str]:
    seat = ids.seat(writer.submit([command], by).actions[0])
    return seat, vault.new_token(writer.db, writer.campaign.id, seat)


def _new_campaign(db: Session, name: str) -> Writer:
    writer = Writer(db, store.add_campaign(db, store.new_campaign(clean_text(name))), CampaignView.empty())
    _commit_first_seed(writer)
    return writer


def _commit_first_seed(writer: Writer) -> None:
    writer.submit([CommitSeed()])
    writer.apply_written()
