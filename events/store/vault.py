"""Stored secrets: the server's keys, dice seeds and seat tokens. They are not in the log, so no export holds one."""

import hashlib
import secrets

import sqlalchemy as sa

from events.ids import SeatId
from events.store import tables
from events.store.database import Database, Session
from events.store.statements import DialectInsert
from rules import dice

GM_TOKEN = "gm_token"
SECRET_KEY = "secret_key"  # signs the session cookie

_settings, _seeds, _tokens = tables.settings.c, tables.seeds.c, tables.tokens.c

_SETTING = sa.select(_settings.value).where(_settings.name == sa.bindparam("name"))
_KEYS = sa.select(tables.settings).where((_settings.name == GM_TOKEN) | (_settings.name == SECRET_KEY))
_SEED = sa.select(_seeds.seed).where(
    _seeds.campaign == sa.bindparam("campaign"), _seeds.commitment == sa.bindparam("commitment")
)
_ALL_TOKENS = sa.select(tables.tokens)
_HOLDER = sa.select(_tokens.campaign, _tokens.seat).where(_tokens.digest == sa.bindparam("digest"))
_SEATS_WITH_TOKENS = sa.select(_tokens.seat).where(_tokens.campaign == sa.bindparam("campaign"))
_DELETE_TOKEN = tables.tokens.delete().where(_tokens.digest == sa.bindparam("digest"))


def insert_setting_if_new(insert: DialectInsert) -> sa.Insert:
    return insert(tables.settings).on_conflict_do_nothing()


def _upsert_setting(insert: DialectInsert) -> sa.Insert:
    new = insert(tables.settings)
    return new.on_conflict_do_update(index_elements=["name"], set_={"value": new.excluded.value})


def setting(database: Database, name: str) -> str:
    """Return a secret setting. It is made at random on first use."""
    with database.session() as db:
        row = db.row(_SETTING, name=name)
    if row is None:
        with database.session(write=True) as db:
            db.run(insert_setting_if_new, name=name, value=new_secret())
            row = db.row(_SETTING, name=name)
    return str(row[0])


def keys(db: Session) -> dict[str, str]:
    """Return the GM's token and the secret key by name, as far as they have been made."""
    return dict(db.rows(_KEYS))


def set_gm_token(db: Session, token: str) -> None:
    db.run(_upsert_setting, name=GM_TOKEN, value=token)


def database_tag(secret_key: str) -> str:
    """Return a short tag that tells a database and its backups from any other. It is no secret."""
    return digest(secret_key)[:6]


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def new_seed() -> bytes:
    return secrets.token_bytes(32)


def keep_seed(db: Session, campaign_id: str, fresh: bytes) -> None:
    db.insert(tables.seeds, [(campaign_id, dice.commitment(fresh), fresh.hex())])


def seed(db: Session, campaign_id: str, commitment: str) -> bytes | None:
    """Return the seed of a commitment, or None if the commitment came in with an import."""
    row = db.row(_SEED, campaign=campaign_id, commitment=commitment)
    return bytes.fromhex(row[0]) if row else None


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_token(db: Session, campaign_id: str, seat: SeatId) -> str:
    token = new_secret()
    save_token(db, digest(token), campaign_id, seat)
    return token


def save_token(db: Session, hashed: str, campaign_id: str, seat: SeatId) -> None:
    db.insert(tables.tokens, [(hashed, campaign_id, seat)])


def delete_token(db: Session, hashed: str) -> None:
    db.run(_DELETE_TOKEN, digest=hashed)


def tokens(db: Session) -> dict[str, tuple[str, SeatId]]:
    """Return the campaign and seat of every token, by its digest."""
    return {row[0]: (row[1], row[2]) for row in db.rows(_ALL_TOKENS)}


def holder(db: Session, token: str) -> tuple[str, SeatId] | None:
    """Return a token's campaign and seat. The look-up is by hash, so its timing tells nothing about the token."""
    row = db.row(_HOLDER, digest=digest(token))
    return (row[0], row[1]) if row else None


def seats_with_tokens(db: Session, campaign_id: str) -> set[SeatId]:
    """Return the seats that have a token. One that came in with an import has none."""
    return {row[0] for row in db.rows(_SEATS_WITH_TOKENS, campaign=campaign_id)}
