"""Events to stored rows, and back."""

import operator
import os
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import reduce
from typing import Any, Literal

import msgspec
from msgspec.structs import force_setattr

from events.base import Event
from events.errors import Damaged
from events.ids import ActionId, SeatId
from events.log import chain
from events.log.kinds import KINDS

Row = tuple[int, str, str]  # seq, the canonical record without its hash, hash
Entry = tuple[ActionId, Event]


class Record(msgspec.Struct, frozen=True, gc=False):
    seq: int
    at: str
    by: SeatId
    request: str
    action: ActionId
    event: Event
    hash: str


class _Envelope(msgspec.Struct, gc=False):
    seq: int
    at: str
    by: str
    request: str
    action: str
    kind: str
    v: int
    data: msgspec.Raw


class UnknownKind(Damaged):
    """A record that only a newer release can read."""


_envelope = msgspec.json.Decoder(_Envelope).decode
# When a kind's version is raised, the older version's entry here becomes a function that upcasts it.
_DECODERS = {(kind, cls.version): msgspec.json.Decoder(cls).decode for kind, cls in KINDS.items()}


def _current(kind: str, cls: type[Event]) -> Any:
    """A record of this kind at this release's version, as a type that msgspec fills in one pass."""
    fields: list[Any] = [("event", cls), ("hash", str, ""), ("v", Literal[cls.version])]
    return msgspec.defstruct(
        "Record", fields, bases=(Record,), kw_only=True, tag_field="kind", tag=kind, rename={"event": "data"}
    )


_decode_current = msgspec.json.Decoder(reduce(operator.or_, (_current(*each) for each in KINDS.items()))).decode


def now() -> str:
    """The one place that reads the clock for the log."""
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def seal(entries: Iterable[Entry], by: SeatId, seq: int, previous: str) -> list[Row]:
    """Chain one request's events on behind the record with this seq and hash."""
    at, request, rows = now(), f"r{seq + 1}", []
    for action, event in entries:
        seq += 1
        data = msgspec.to_builtins(event)
        kind = data.pop("kind")
        body = chain.canonical({
            "seq": seq, "at": at, "by": by, "request": request, "action": action,
            "kind": kind, "v": event.version, "data": data, "salt": os.urandom(16).hex(),
        })  # fmt: skip
        previous = chain.link(previous, chain.digest(body))
        rows.append((seq, body.decode(), previous))
    return rows


def decode(seq: int, body: bytes, hashed: str) -> Record:
    try:
        record: Record = _decode_current(body)
    except msgspec.DecodeError:
        return _decode_other(seq, body, hashed)
    force_setattr(record, "hash", hashed)
    return record


def record_of(row: Row) -> Record:
    """Without checking the chain."""
    return decode(row[0], row[1].encode(), row[2])


def _decode_other(seq: int, body: bytes, hashed: str) -> Record:
    """A record of another version, or one that cannot be read."""
    try:
        envelope = _envelope(body)
        decoder = _DECODERS.get((envelope.kind, envelope.v))
        if decoder is None:
            raise UnknownKind(
                f"Record {seq} is a “{envelope.kind}” of version {envelope.v}, which only a newer release of "
                "fatelog can read. Upgrade fatelog."
            )
        event = decoder(envelope.data)
    except msgspec.DecodeError as error:
        raise Damaged(f"Record {seq} cannot be read: {error}.") from None
    return Record(envelope.seq, envelope.at, envelope.by, envelope.request, envelope.action, event, hashed)


def read(rows: Iterable[Row], seq: int, previous: str) -> Iterator[Record]:
    """Decode the rows that follow the record with this seq and hash, checking the chain first."""
    digest, link = chain.digest, chain.link
    for found, text, hashed in rows:
        seq += 1
        body = text.encode()
        if found != seq or link(previous, digest(body)) != hashed:
            fault = "is missing" if found != seq else "is damaged: it does not match its hash"
            raise Damaged(f"Record {seq} of this campaign {fault}. Restore a backup or import an export.")
        previous = hashed
        yield decode(seq, body, hashed)


def exported(row: Row) -> str:
    """A line of the exported log."""
    return f'{row[1][:-1]},"hash":"{row[2]}"}}\n'


def withheld(row: Row) -> str:
    return f'{{"seq":{row[0]},"digest":"{chain.digest(row[1].encode())}","hash":"{row[2]}"}}\n'
