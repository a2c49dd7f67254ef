"""Reading an event that was stored in an older shape. Stored bytes never change, and are hashed as they are.

When a kind's `version` is raised, a function here turns the data of the version before into that of the new one.
"""

from collections.abc import Callable
from typing import Any

from events.base import Event, kind_of
from events.log.kinds import KINDS

Data = dict[str, Any]
Upcast = Callable[[Data], Data]

_UPCASTS: dict[tuple[str, int], Upcast] = {}


def _upcasts(kind: str, version: int) -> Callable[[Upcast], Upcast]:
    return lambda function: _UPCASTS.setdefault((kind, version), function)


@_upcasts("action.taken", 1)
def _decided_by_the_first_rules(data: Data) -> Data:
    return data | {"rules": 1}


def upcast(kind: type[Event], version: int, data: Data) -> Data:
    for each in range(version, kind.version):
        data = _UPCASTS[kind_of(kind), each](data)
    return data


for _name, _kind in KINDS.items():
    for _version in range(1, _kind.version):
        if (_name, _version) not in _UPCASTS:
            raise TypeError(f"Nothing upcasts version {_version} of {_name}, so older logs would not open.")
