"""Canonical JSON and the hash chain over it."""

from hashlib import sha256

import msgspec

_canonical = msgspec.json.Encoder(order="sorted")


def canonical(value: object) -> bytes:
    """Encode as JSON with keys sorted by code point, no spaces, and non-ASCII unescaped."""
    return _canonical.encode(value)


def digest(body: bytes) -> str:
    """Hash a canonical record, which is without its `hash` field."""
    return sha256(body).hexdigest()


def link(previous: str, digest: str) -> str:
    """Return a record's hash, from the previous record's hash and its own digest."""
    return sha256((previous + digest).encode()).hexdigest()
