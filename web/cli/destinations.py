"""Where an `--output` goes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from events.errors import Refused
from events.store.whole_files import replacing
from web.cli.output import print_file


@contextmanager
def destination(name: str, what: str, database: Path | None) -> Iterator[Callable[[bytes], object]]:
    """`-` is standard output. A file keeps what it held until all that is new is on the disk."""
    if name == "-":
        yield print_file
        return
    target = Path(name)
    own = (Path(f"{database.resolve()}{suffix}") for suffix in ("", "-wal", "-shm")) if database else ()
    try:
        if target.is_file():
            if any(each.exists() and each.samefile(name) for each in own):
                raise Refused(f"{name} is the database itself. Choose another file for the {what}.")
            target.open("ab").close()  # one that is protected from writing is not replaced either
        device = target.exists() and not target.is_file()
        with nullcontext(target) if device else replacing(target) as path, path.open("wb") as file:
            yield file.write
    except BrokenPipeError:
        raise  # click ends quietly
    except OSError as error:
        raise Refused(f"The {what} could not be written to {name}: {error.strerror}. No file was changed.") from None
