"""Moving a campaign by its exported log, and a whole database by a backup."""

import itertools
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import IO, BinaryIO, Literal

from msgspec import Struct
from msgspec.structs import replace

from commands import text_files
from commands.library import Library
from commands.parsing import MAX_NAME, clean_text
from commands.verify import Checker, Report
from events import backup, codec, schema, store, vault
from events.codec import Row
from events.commands.ledger import RevealSeed
from events.database import Database, Session, default_url
from events.errors import Damaged, Refused, StoreError
from events.ids import GM, SeatId
from events.store import Campaign
from projections.table import Table
from projections.words import counted

MAX_UPLOAD_BYTES = 256 * 1024 * 1024  # some 800,000 records


class Diverged(Refused):
    def __init__(self, campaign: Campaign, record: int) -> None:
        super().__init__(
            f"This log and “{campaign.name}” part at record {record}, so one cannot continue the other. "
            "Nothing was imported. It can be taken as a copy."
        )
        self.record = record


class Imported(Struct, frozen=True):
    campaign: Campaign
    outcome: Literal["created", "extended", "unchanged"]
    added: int
    report: Report

    @property
    def sentence(self) -> str:
        name, records = self.campaign.name, counted(self.added, "record")
        return {
            "created": f"Imported {records} as “{name}”.",
            "extended": f"Added {records} to “{name}”.",
            "unchanged": f"“{name}” already holds all of this log. Nothing changed.",
        }[self.outcome]


def log_lines(stream: BinaryIO) -> Iterator[str]:
    return (line for _, line in text_files.lines(stream))


def name_from(file_name: str) -> str:
    """A campaign's name, for when none is given."""
    stem = Path(file_name).stem.removesuffix(".fatelog").replace("_", " ")
    return "".join(filter(str.isprintable, stem))[:MAX_NAME].strip() or "Imported campaign"


def import_log(library: Library, stream: BinaryIO, name: str, copy: bool = False) -> Imported:
    """Into the campaign of that name, which is made if it is new. `copy` makes a new one in any case.

    The log is verified into a temporary file first, so that a slow upload never holds the database's lock.
    """
    name = clean_text(name)
    try:
        with tempfile.TemporaryFile() as spool:
            report = _verify_into(spool, stream)
            spool.seek(0)
            with library.database.session(write=True) as db:
                imported = _store(db, _rows(spool), _free_name(db, name) if copy else name, report)
    except OSError as error:
        raise StoreError(f"The log could not be read through: {error.strerror}. Nothing was imported.") from error
    library.on_write(imported.campaign.id)
    return imported


def _verify_into(spool: IO[bytes], stream: BinaryIO) -> Report:
    checker = Checker()
    for line in checker.read(log_lines(stream)):
        spool.write(b"%b%b\n" % (line.hash.encode(), line.body or b""))
    report = checker.report()
    if report.failure:
        reason = report.failure.detail
    elif checker.first_withheld:
        reason = f"This is a player’s copy: record {checker.first_withheld} is withheld. Ask the GM for their export."
    elif checker.first_newer:
        reason = (
            f"This log comes from a newer release of fatelog, as record {checker.first_newer} shows. Upgrade first."
        )
    elif checker.cut:
        reason = f"This log is cut short: it ends at record {report.records}, in the middle of a request."
    else:
        return report
    raise Refused(f"{reason} Nothing was imported.", "file")


def _rows(spool: IO[bytes]) -> Iterator[Row]:
    return ((seq, line[64:-1].decode(), line[:64].decode()) for seq, line in enumerate(spool, 1))


def _free_name(db: Session, name: str) -> str:
    stem = name[: MAX_NAME - 20]
    names = itertools.chain([name, f"{stem} (copy)"], (f"{stem} (copy {number})" for number in itertools.count(2)))
    return next(each for each in names if store.named(db, each) is None)


def _store(db: Session, rows: Iterator[Row], name: str, report: Report) -> Imported:
    found = store.named(db, name)
    campaign = store.campaign(db, found.id, lock=True) if found else store.add_campaign(db, name)
    held, last = store.head(db, campaign.id)[0], None
    # Ours come first, so that running out of them takes nothing from theirs.
    for last, theirs in zip(store.rows(db, campaign.id, 0, held), rows, strict=False):
        if last[2] != theirs[2]:
            raise Diverged(campaign, last[0])
    if held >= report.records:
        return Imported(campaign, "unchanged", 0, report)
    if campaign.archived:
        raise Refused(f"“{campaign.name}” is archived. Bring it back before adding to it.")
    while batch := list(itertools.islice(rows, store.BATCH)):
        # A request that was imported in part already stands as a whole one here.
        if last and codec.record_of(last).request == codec.record_of(batch[0]).request:
            raise Diverged(campaign, held + 1)
        store.append(db, campaign.id, batch)
    return Imported(campaign, "extended" if found else "created", report.records - held, report)


def can_reveal(library: Library, campaign_id: str, table: Table) -> bool:
    """Whether rolls wait for a seed that this database holds. After an import, it holds none."""
    ledger = table.moment.ledger
    with library.database.session() as db:
        return bool(ledger.rolls and vault.seed(db, campaign_id, ledger.commitment or ""))


def reveal(library: Library, campaign_id: str, by: SeatId = GM, even_unused: bool = False) -> None:
    """Reveal the live seed, so that the rolls under it can be proved. An archived campaign's too."""
    with library.writing(campaign_id) as writer:
        ledger = writer.table.moment.ledger
        if (ledger.rolls or even_unused) and vault.seed(writer.db, campaign_id, ledger.commitment or ""):
            writer.campaign = replace(writer.campaign, archived=False)
            writer.submit([RevealSeed()], by)


def _sqlite_file(url: str | None) -> Path:
    path = Database(url or default_url()).path
    if path is None:
        raise Refused("This is for SQLite. For PostgreSQL use pg_dump and pg_restore, or export each campaign.")
    return path


def back_up(url: str | None, target: Path) -> None:
    """The database is only read, so one that this release cannot open is copied too."""
    path = _sqlite_file(url)
    if not path.exists():
        raise Refused(f"There is no database at {path} to back up.")
    backup.copy(path, target)


def restore(url: str | None, saved: Path, new_seeds: bool = True) -> Path:
    """Returns where the replaced database went.

    A seed that was secret when the backup was made may have been revealed since, so each campaign takes a new one.
    """
    path = _sqlite_file(url)
    if not path.exists():
        Library(url).close()
    elif saved.samefile(path):
        raise Refused(f"{saved} is the database itself. Name a backup of it.")
    try:
        kept = backup.restore(saved, path, schema.revisions())
    except StoreError as error:
        if str(error).startswith(str(saved)):  # the fault is the backup's
            raise
        raise StoreError(f"{error} Nothing was restored. If {path} is damaged, move it away first.") from None
    with closing(Library(url)) as library:
        for campaign in library.campaigns() if new_seeds else ():
            with suppress(Damaged):  # nothing can be rolled in it, and opening it says why
                reveal(library, campaign.id, even_unused=True)
    return kept
