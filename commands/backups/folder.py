"""One folder of a database's backups. A file's name says all that is needed to list it and to prune it."""

import re
import time
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import chain, zip_longest
from pathlib import Path
from typing import Literal, cast

from msgspec import Struct

Reason = Literal["fight", "before-restore"]

RECENT, FIGHTS, RESTORES, DAYS, MONTHS = 10, 10, 3, 14, 12
MAX_FILES = RECENT + FIGHTS + RESTORES + DAYS + MONTHS
MAX_BYTES = 1_000_000_000
MIN_FILES = 3  # whatever their size
ABANDONED_SECONDS = 600

_TIME = "%Y-%m-%d-%H%M%SZ"
_PARTIAL = re.compile(r"fatelog-[0-9a-f]{12}\.partial(-journal|-wal|-shm)?")


class Backup(Struct, frozen=True):
    path: Path
    at: datetime
    tag: str  # of the database that it was made from
    damaged: bool  # one of its records does not match its hash
    size: int
    reason: Reason | None = None  # these are kept longer

    @property
    def name(self) -> str:
        return self.path.name


class BackupFolder:
    def __init__(self, path: Path, database: Path) -> None:
        self.path, self._stem = path, database.stem
        self._name = re.compile(
            rf"{re.escape(self._stem)}-([0-9-]{{17}}Z)-([0-9a-f]{{6}})(?:-(fight|before-restore))?(-damaged)?\.db"
        )

    def backups(self, tag: str | None = None) -> list[Backup]:
        """Return the backups, newest first. Without a tag, also those of earlier databases of this name."""
        found = []
        for path in self._files():
            if (parts := self._name.fullmatch(path.name)) and tag in (None, parts[2]):
                with suppress(ValueError, OSError):  # no date, or pruned just now
                    at = datetime.strptime(parts[1], _TIME).replace(tzinfo=UTC)
                    reason = cast(Reason | None, parts[3])
                    found.append(Backup(path, at, parts[2], bool(parts[4]), path.stat().st_size, reason))
        return sorted(found, key=lambda each: each.at, reverse=True)

    def _files(self) -> list[Path]:
        try:
            return list(self.path.iterdir())
        except OSError:
            return []

    def next_path(self, tag: str, damaged: bool, reason: Reason | None = None) -> Path:
        """Return the next backup's path. Its time is later than every other's, even if the clock was set back."""
        at = max([datetime.now(UTC), *(each.at + timedelta(seconds=1) for each in self.backups()[:1])])
        parts = [self._stem, f"{at:{_TIME}}", tag, reason, "damaged" if damaged else None]
        return self.path / f"{'-'.join(filter(None, parts))}.db"

    def prune(self, tag: str) -> None:
        """Delete this database's surplus backups. Another's are never deleted: they may be all that is left of it."""
        own = self.backups(tag)
        for each in set(own) - set(to_keep(own)):
            each.path.unlink(missing_ok=True)
        for path in self._files():
            with suppress(FileNotFoundError):  # what a killed server left half-written
                if _PARTIAL.fullmatch(path.name) and time.time() - path.stat().st_mtime > ABANDONED_SECONDS:
                    path.unlink()


def to_keep(backups: Sequence[Backup]) -> list[Backup]:
    """Choose which of these backups, given newest first, to keep.

    Only days and months that have a backup count, so a long break loses none.
    """
    sound = [each for each in backups if not each.damaged]
    fights = [each for each in sound if each.reason == "fight"][:FIGHTS]
    restores = [each for each in sound if each.reason == "before-restore"][:RESTORES]
    daily = _last_of_each(sound, lambda at: at.date())[:DAYS]
    monthly = _last_of_each(sound, lambda at: (at.year, at.month))[:MONTHS]
    # One of each sort in turn, so that the limit on size leaves some of each.
    in_turn = chain.from_iterable(zip_longest(sound[:RECENT], fights, restores, daily, monthly))
    # A damaged one is kept only while it is the newest, and so pushes out no more than one that is sound.
    kept = list(dict.fromkeys([*backups[:1], *filter(None, in_turn)]))
    while len(kept) > MIN_FILES and sum(each.size for each in kept) > MAX_BYTES:
        kept.pop()
    return kept


def _last_of_each(backups: Sequence[Backup], period: Callable[[datetime], Hashable]) -> list[Backup]:
    last: dict[Hashable, Backup] = {}
    for each in backups:
        last.setdefault(period(each.at), each)
    return list(last.values())
