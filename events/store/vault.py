"""Secrets, which stay out of the log so that an export never holds one."""

import hashlib
import secrets

from events.ids import SeatId
from events.store.database import Database, Session
from rules import dice

GM_TOKEN = "gm_token"
SECRET_KEY = "secret_key"  # signs the session cookie


def setting(database: Database, name: str) -> str:
    """A random value, made on first use and kept."""
    query = "SELECT value FROM settings WHERE name = ?"
    with database.session() as db:
        row = db.row(query, name)
    if row is None:
        with database.session(write=True) as db:
            db.run("INSERT INTO settings VALUES (?, ?) ON CONFLICT DO NOTHING", name, new_secret())
            row = db.row(query, name)
    return str(row[0])


def keys(db: Session) -> dict[str, str]:
    """The two settings that open the server, if they have been made."""
    return dict(db.rows("SELECT name, value FROM settings WHERE name IN (?, ?)", GM_TOKEN, SECRET_KEY))


def set_gm_token(db: Session, token: str) -> None:
    db.run(
        "INSERT INTO settings VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value", GM_TOKEN, token
    )


def database_tag(secret_key: str) -> str:
    """Tells a database and its backups from any other. It is no secret."""
    return digest(secret_key)[:6]


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def new_seed() -> bytes:
    return secrets.token_bytes(32)


def keep_seed(db: Session, campaign_id: str, fresh: bytes) -> None:
    db.run("INSERT INTO seeds VALUES (?, ?, ?)", campaign_id, dice.commitment(fresh), fresh.hex())


def seed(db: Session, campaign_id: str, commitment: str) -> bytes | None:
    """None for a commitment that came in with an import."""
    row = db.row("SELECT seed FROM seeds WHERE campaign = ? AND commitment = ?", campaign_id, commitment)
    return bytes.fromhex(row[0]) if row else None


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_token(db: Session, campaign_id: str, seat: SeatId) -> str:
    token = new_secret()
    keep_token(db, digest(token), campaign_id, seat)
    return token


def keep_token(db: Session, hashed: str, campaign_id: str, seat: SeatId) -> None:
    db.run("INSERT INTO tokens VALUES (?, ?, ?)", hashed, campaign_id, seat)


def delete_token(db: Session, hashed: str) -> None:
    db.run("DELETE FROM tokens WHERE digest = ?", hashed)


def tokens(db: Session) -> dict[str, tuple[str, SeatId]]:
    """The campaign and seat of every token, by its digest."""
    return {row[0]: (row[1], row[2]) for row in db.rows("SELECT digest, campaign, seat FROM tokens")}


def holder(db: Session, token: str) -> tuple[str, SeatId] | None:
    """The campaign and seat of a token. The look-up is by hash, so its timing tells nothing about the token."""
    row = db.row("SELECT campaign, seat FROM tokens WHERE digest = ?", digest(token))
    return (row[0], row[1]) if row else None


def seats_with_tokens(db: Session, campaign_id: str) -> set[SeatId]:
    """A seat that came in with an import has none."""
    return {row[0] for row in db.rows("SELECT seat FROM tokens WHERE campaign = ?", campaign_id)}
