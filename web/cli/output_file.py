"""Opening the file that `--output` names, without losing what it held."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

import click

from commands.files.overwrite_check import loss_in_replacing
from events.errors import Refused
from events.store.atomic_files import make_private, replacing
from web.cli.output import print_file

force_option = click.option("--force", is_flag=True, help="Replace the file even if it is a backup or another log.")


@contextmanager
def destination(
    name: str, what: str, database: Path | None, force: bool = False, log: Iterable[str] = (), private: bool = False
) -> Iterator[Callable[[bytes], object]]:
    """Give a function that writes to the file, or for `-` to standard output.

    A file keeps what it held until all that is new is on the disk.

    `log` is the lines that the new file will hold, if it is a log.
    """
    if name == "-":
        if private and sys.stdout:
            with suppress(OSError):  # it has no descriptor
                make_private(sys.stdout.fileno())  # a shell's `>` makes a file that all can read
        yield print_file
        return
    target = Path(name)
    own = (Path(f"{database.resolve()}{suffix}") for suffix in ("", "-wal", "-shm")) if database else ()
    try:
        if target.is_file():
            if any(each.exists() and each.samefile(name) for each in own):
                raise Refused(f"{name} is the database itself. Choose another file for the {what}.")
            target.open("ab").close()  # one that is protected from writing is not replaced either
            if not force and (loss := loss_in_replacing(target, log)):
                raise Refused(f"{name} {loss}. Choose another file for the {what}, or replace it with --force.")
        device = target.exists() and not target.is_file()
        with nullcontext(target) if device else replacing(target, private) as path, path.open("wb") as file:
            yield file.write
    except BrokenPipeError:
        raise  # click ends quietly
    except OSError as error:
        raise Refused(f"The {what} could not be written to {name}: {error.strerror}. No file was changed.") from None
