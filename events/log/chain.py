"""Canonical JSON and the hash chain over it."""

from hashlib import sha256

import msgspec

_canonical = msgspec.json.Encoder(order="sorted")


def canonical(value: object) -> bytes:
    """Keys sorted by code point, no spaces, non-ASCII unescaped."""
    return _canonical.encode(value)


def digest(body: bytes) -> str:
    """`body` is a canonical record without its hash."""
    return sha256(body).hexdigest()


def link(previous: str, digest: str) -> str:
    return sha256((previous + digest).encode()).hexdigest()
