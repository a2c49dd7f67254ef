"""Recording which seats are connected. A process writes them in rare batches, so as not to slow play."""

import threading
import time
from contextlib import suppress

from commands.repository import CampaignRepository
from commands.seating.occupancy import RENEW_SECONDS
from events.errors import StoreError
from events.ids import GM_SEAT, SeatId
from events.store import last_seen

GATHER_SECONDS = 1  # a newcomer is written down this soon after the last write


class Presence:
    def __init__(self, repository: CampaignRepository) -> None:
        self._repository = repository
        self._lock = threading.Lock()
        self._seen: dict[tuple[str, SeatId], float] = {}  # since the last write
        self._known: set[tuple[str, SeatId]] = set()  # written since the last renewal, or by it
        self._wrote = self._renewed = float("-inf")

    def note(self, campaign_id: str, seat: SeatId) -> None:
        """Note that a seat is connected, and write the batch if it is due."""
        if due := self._due(campaign_id, seat):
            with suppress(StoreError), self._repository.database.session(write=True) as db:
                last_seen.save(db, due)

    def _due(self, campaign_id: str, seat: SeatId) -> dict[tuple[str, SeatId], float]:
        with self._lock:
            now = time.monotonic()
            if seat != GM_SEAT:
                self._seen[campaign_id, seat] = time.time()
            if now - self._renewed >= RENEW_SECONDS:
                self._renewed, self._known = now, set()
            elif now - self._wrote < GATHER_SECONDS or self._seen.keys() <= self._known:
                return {}
            due, self._seen = self._seen, {}
            if due:
                self._wrote = now
                self._known.update(due)
            return due
