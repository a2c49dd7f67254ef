"""Running long work in a process of its own, which shares neither the GIL nor its memory with the server."""

import ctypes
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Protocol

# What either end of the pipe raises once the process at the other end is gone.
ENDED = (EOFError, OSError)

_SPAWN = multiprocessing.get_context("spawn")  # a fork would inherit the server's locks and connections


class Pipe(Protocol):
    """One end of a `multiprocessing.Pipe`, whose class differs between systems."""

    def send(self, message: Any, /) -> None: ...
    def recv(self) -> Any: ...
    def poll(self, timeout: float, /) -> bool: ...


@contextmanager
def background_process(task: Callable[[Pipe], None], niceness: int) -> Iterator[Pipe]:
    """Run `task` at low priority with one end of a pipe, and give the other end.

    The process is killed when the block ends, and exits by itself if this one dies. Send its input through the pipe:
    a large argument would block `start` until it was read, and for ever if the process died first.
    """
    ours, theirs = _SPAWN.Pipe()
    with ours:
        with theirs:  # closed here at once, or we would not notice the process end
            process = _SPAWN.Process(target=_run, args=(task, theirs, niceness), daemon=True)
            process.start()
        try:
            yield ours
        finally:
            process.kill()
            process.join()


def _run(task: Callable[[Pipe], None], pipe: Pipe, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C reaches every process of a terminal: no traceback
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a server that is stopping ignores it, and that is inherited
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, subprocess.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):  # the parent is gone
        task(pipe)


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
