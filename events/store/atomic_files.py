"""Writing a file so that it appears whole or not at all, and keeping it from other users."""

import os
import secrets
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PRIVATE = 0o600


def make_private(file: Path | int) -> None:
    """Restrict a file that every user can read to its owner. One shared only with its group is so on purpose."""
    with suppress(OSError):  # it is someone else's, or on a drive that has no permissions
        mode = os.stat(file).st_mode  # noqa: PTH116 (it may be a descriptor)
        if stat.S_ISREG(mode) and mode & stat.S_IRWXO and os.name == "posix":
            os.chmod(file, mode & stat.S_IRWXU)  # noqa: PTH101


@contextmanager
def replacing(target: Path, private: bool = False) -> Iterator[Path]:
    """Give an empty file to fill, which takes the target's place and permissions unless the block raises."""
    target = Path(os.path.realpath(target))  # a link keeps pointing at it
    partial = target.with_name(f"fatelog-{secrets.token_hex(6)}.partial")
    partial.touch(PRIVATE if private else 0o666, exist_ok=False)
    try:
        if target.exists():
            shutil.copymode(target, partial)
        if private:
            make_private(partial)
        yield partial
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
            if sys.platform == "darwin":  # where fsync leaves the data in the drive's cache
                import fcntl

                with suppress(OSError):  # a network share does not know it
                    fcntl.fcntl(written, fcntl.F_FULLFSYNC)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
