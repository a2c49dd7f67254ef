"""`fatelog export`, `import`, `verify`, `backup` and `restore`."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click
import msgspec

from commands import seeds
from commands.files import archive, backups
from commands.verify import NOT_CHECKED, verify
from events.errors import Refused
from projections.history.ledger import MAIN_GM, PUBLIC
from projections.lens.visibility import Lens
from projections.words import counted
from web.cli.common import campaign_option, db_option, open_library

if TYPE_CHECKING:
    from rich.progress import Progress

LONG_RECORDS = 5_000
LONG_BYTES = 2_000_000


def _progress(long: bool) -> "Progress":
    """On standard error, and only in a terminal."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    return Progress(console=console, transient=True, redirect_stdout=False, disable=not (long and console.is_terminal))


@contextmanager
def _watched(file: BinaryIO, doing: str) -> Iterator[BinaryIO]:
    size = os.fstat(file.fileno()).st_size if Path(getattr(file, "name", "")).is_file() else 0
    with _progress(size > LONG_BYTES) as progress:
        yield progress.wrap_file(file, size, description=doing) if size else file


@click.command()
@click.option("--reveal", is_flag=True, help="Reveal the live seed first, so that every roll so far can be proved.")
@click.option("--players", is_flag=True, help="The players' copy, with the GM's secrets withheld.")
@click.option("--output", "-o", type=click.File("wb", lazy=True), default="-", help="In place of standard output.")
@campaign_option
@db_option
def export(reveal: bool, players: bool, output: BinaryIO, campaign: str | None, db: str | None) -> None:
    """Write a campaign's log to standard output."""
    library = open_library(db)
    found, target = library.find(campaign), Path(str(getattr(output, "name", "-")))
    if library.database.path and target.is_file() and target.samefile(library.database.path):
        raise Refused(f"{target} is the database itself. Choose another file for the log.")
    if reveal:
        seeds.reveal(library, found.id)
    table = library.table(found.id)
    lines, records = library.export(found.id, Lens(table, PUBLIC if players else MAIN_GM)), table.moment.seq
    try:
        with _progress(records > LONG_RECORDS and not output.isatty()) as progress:
            for line in progress.track(lines, records, description="Exporting"):
                output.write(line.encode())
        output.flush()
    except BrokenPipeError:
        raise  # click ends quietly
    except OSError as error:
        raise Refused(f"The log could not be written in full: {error.strerror}.") from None
    if unproved := table.moment.ledger.rolls:
        click.echo(f"The seed of the last {counted(unproved, 'server roll')} is secret. See --reveal.", err=True)


@click.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--copy", is_flag=True, help="Make a new campaign, even if one has that name.")
@campaign_option
@db_option
def import_(file: BinaryIO, copy: bool, campaign: str | None, db: str | None) -> None:
    """Verify an exported log and take it in, all or nothing. Makes the campaign if it is new."""
    library = open_library(db)
    if campaign is None:
        path = Path(getattr(file, "name", ""))
        from_file = archive.name_from(path.name if path.is_file() else "")
        campaign = from_file if copy or not library.campaigns() else library.find(None).name
    try:
        with _watched(file, "Verifying") as stream:
            imported = archive.import_log(library, stream, campaign, copy)
    except archive.Diverged as parted:
        raise Refused(f"{str(parted).removesuffix('.')}, with --copy.") from None
    click.echo(imported.sentence, err=True)
    if imported.report.dice.status == NOT_CHECKED:
        click.echo(f"Dice not checked: {imported.report.dice.detail}", err=True)


@click.command("verify")
@click.argument("file", type=click.File("rb"))
@click.option("--receipt", metavar="SEQ:HASH", help="A record that the log must still hold.")
@click.option("--json", "as_json", is_flag=True, help="Print the verdicts as JSON.")
@click.option("--db", hidden=True, expose_value=False)  # so that an alias which always passes it still works
def verify_(file: BinaryIO, receipt: str | None, as_json: bool) -> None:
    """Check an exported log's chain, dice and rulings. Needs no database."""
    with _watched(file, "Verifying") as stream:
        report = verify(archive.log_lines(stream), receipt)
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(report), ensure_ascii=False, indent=2))
    else:
        for name, verdict in report.verdicts.items():
            click.echo(f"{name.capitalize()}: {verdict.status}. {verdict.detail}")
    if report.failure:
        click.echo(f"The log does not verify. The first bad record is {report.failure.record}.", err=True)
        sys.exit(1)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@db_option
def backup(file: Path, db: str | None) -> None:
    """Make a consistent copy of an SQLite database, even while it is in use."""
    backups.back_up(db, file)
    click.echo(f"Backed up to {file}. It holds the GM’s token and the secret seeds, so keep it private.", err=True)


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--keep-seeds", is_flag=True, help="Add nothing to the logs, so that later exports can extend them.")
@db_option
def restore(file: Path, keep_seeds: bool, db: str | None) -> None:
    """Put a backup in the database's place. What was there is kept beside it."""
    kept = backups.restore(db, file, new_seeds=not keep_seeds)
    click.echo(f"Restored {file}. What it replaced is kept in {kept}.", err=True)


COMMANDS = [export, import_, verify_, backup, restore]
