"""When a server backs up and checkpoints. A thread watches the database, so no request waits, whoever wrote."""

import threading
import time

from commands.backups.manager import BackupManager, log
from commands.backups.revoked_access import REVOKING_EVENTS
from events.base import Event
from events.errors import StoreError
from events.store import contents
from events.store.contents import Contents
from events.store.database import Session
from events.story.encounter import EncounterClosed

POLL_SECONDS = 1
IDLE_SECONDS = 2
RETRY_SECONDS = 30
PERIOD_SECONDS = 1800


class BackupScheduler:
    def __init__(self, manager: BackupManager) -> None:
        self._manager, self._database = manager, manager.repository.database
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)
        self._seen: Contents | None = None
        self._changed_at: float | None = None  # of a change that is not checkpointed yet
        self._tried_at = float("-inf")
        self._fight_ended = False  # and has no backup yet

    def start(self) -> None:
        self._manager.automatic = True
        self._thread.start()

    def stop(self) -> None:
        """Checkpoint and back up one last time. The quick checkpoint is first, as the system may not wait."""
        self._stopping.set()
        whole = self._checkpoint()
        if self._thread.is_alive():
            self._thread.join()
        if not whole:  # a backup was reading
            self._checkpoint()
        self._manager.back_up()

    def _checkpoint(self) -> bool:
        try:
            return self._database.checkpoint()
        except StoreError:  # the backup says why
            return False

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self.step(time.monotonic())
            except Exception:
                log.exception("Backing up hit a bug.")
                self._manager.report("The last backup failed, because fatelog hit a bug. Its terminal has the details.")
                self._stopping.wait(RETRY_SECONDS)
            self._stopping.wait(POLL_SECONDS)

    def step(self, now: float) -> None:
        """Back up and checkpoint, if either is due."""
        try:
            due = self._poll(now)
        except StoreError:
            due, self._seen = self._seen is not None, None  # once, which reports it
        if due or now - self._tried_at >= (RETRY_SECONDS if self._manager.problem else PERIOD_SECONDS):
            self._tried_at = now
            self._manager.back_up("fight" if self._fight_ended else None)
            self._fight_ended = False
        if self._changed_at is not None and now - self._changed_at >= IDLE_SECONDS and self._checkpoint():
            self._changed_at = None

    def _poll(self, now: float) -> bool:
        """Note any change, and say whether it calls for a backup at once."""
        with self._database.session() as db:
            before, current = self._seen, contents.read(db)
            due = before is None
            if before and current != before:
                self._fight_ended |= _added(db, before, current, (EncounterClosed,))
                # The newest backup must not give back someone's access.
                due = (
                    self._fight_ended
                    or current.settings != before.settings
                    or _added(db, before, current, REVOKING_EVENTS)
                )
        if current != before:
            self._seen, self._changed_at = current, now
        return due


def _added(db: Session, before: Contents, current: Contents, kinds: tuple[type[Event], ...]) -> bool:
    """Whether any campaign gained a record of these kinds between the two readings."""
    lengths = {campaign.id: seq for campaign, (seq, _) in before.heads.items()}
    return any(any(contents.records_of(db, each.id, kinds, lengths.get(each.id, 0), limit=1)) for each in current.heads)
