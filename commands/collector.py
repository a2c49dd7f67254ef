"""Keeping Python's cycle collector out of a long read of a log."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def paused(wanted: bool = True) -> Iterator[None]:
    """Nearly all that such a read makes is kept, so the collector would search it again and again for nothing."""
    # Whoever found it running starts it again, so reads that overlap cannot keep it off.
    pause = wanted and gc.isenabled()
    if pause:
        gc.disable()
    try:
        yield
    finally:
        if pause:
            gc.enable()
