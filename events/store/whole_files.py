"""Writing a file so that it appears whole or not at all."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def replacing(target: Path, mode: int = 0o666) -> Iterator[Path]:
    """An empty file to fill, which takes the target's place and permissions if the block ends well."""
    target = Path(os.path.realpath(target))  # a link keeps pointing at it
    partial = target.with_name(f"fatelog-{secrets.token_hex(6)}.partial")
    partial.touch(mode, exist_ok=False)
    try:
        if target.exists():
            shutil.copymode(target, partial)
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
