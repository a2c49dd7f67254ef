"""Verifying a log in a process of its own, which shares neither the GIL nor its memory with the table."""

import os
import pickle
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from commands.text_files import log_lines
from commands.verify import Report, verify
from events.errors import FatelogError, StoreError, TooLarge

MAX_SECONDS = 120


def verify_apart(log: Iterable[bytes], receipt: str | None) -> Report:
    try:
        with tempfile.TemporaryFile() as spool:
            pickle.dump(receipt, spool)
            spool.writelines(log)
            spool.seek(0)
            done = subprocess.run(
                [sys.executable, "-m", __name__],
                cwd=Path(__file__).parents[2],  # so that it imports this very fatelog
                stdin=spool,
                stdout=subprocess.PIPE,
                timeout=MAX_SECONDS,
                check=True,
            )
    except subprocess.TimeoutExpired:
        raise TooLarge(
            f"That log takes too long: the limit here is {MAX_SECONDS} seconds. Check it with `fatelog verify`."
        ) from None
    except subprocess.CalledProcessError:
        raise StoreError("The process that was checking the log ended before it was done. Try again.") from None
    except OSError as error:
        raise StoreError(f"The log could not be checked: {error.strerror}.") from error
    answer: Report | FatelogError = pickle.loads(done.stdout)
    if isinstance(answer, FatelogError):
        raise answer
    return answer


def _main() -> None:
    if sys.platform != "win32":
        os.nice(10)
        signal.alarm(2 * MAX_SECONDS)  # in case the server has been killed
    receipt = pickle.load(sys.stdin.buffer)
    answer: Report | FatelogError
    try:
        answer = verify(log_lines(sys.stdin.buffer), receipt)
    except FatelogError as refusal:
        answer = refusal
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    _main()
