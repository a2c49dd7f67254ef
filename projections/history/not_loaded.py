"""What happens when a campaign was opened from a snapshot, and something asks about the records before it."""

from typing import Any, NoReturn

from events import ids


class NotLoaded(Exception):
    """The answer depends on records that were not loaded. Load the whole log, and ask again."""


class _Placeholder:
    def _refuse(self, *_: object) -> NoReturn:
        raise NotLoaded

    __getattr__ = __bool__ = __iter__ = __getitem__ = __len__ = __contains__ = _refuse


# Stands in for any value from before the snapshot. Every use of it raises, so it is never taken for "none".
NOT_LOADED: Any = _Placeholder()


def check_loaded(action: str, snapshot_seq: int) -> None:
    """Raise if this is the id of an action whose place in the story lies before the snapshot."""
    if snapshot_seq and ids.is_action(action) and ids.place(action)[0] <= snapshot_seq:
        raise NotLoaded
