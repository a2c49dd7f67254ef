"""A list of the tokens and invitations that were closed, so that no restore opens them again.

An entry is a secret's digest, or a digest and one right that its seat lost. They are rows of `settings`, which the
backups of every release have.
"""

from collections.abc import Iterable

from events.store import vault
from events.store.database import Session

_PREFIX = "closed "


def add(db: Session, entries: Iterable[str]) -> None:
    db.run_many("INSERT INTO settings VALUES (?, '') ON CONFLICT DO NOTHING", ([_PREFIX + each] for each in entries))


def entries(db: Session) -> set[str]:
    names = db.rows("SELECT name FROM settings WHERE name LIKE ?", f"{_PREFIX}%")
    return {name.removeprefix(_PREFIX) for (name,) in names}


def replace_gm_token(db: Session, token: str) -> None:
    old = vault.keys(db).get(vault.GM_TOKEN, token)
    if old != token:
        add(db, [vault.digest(old)])
    vault.set_gm_token(db, token)
