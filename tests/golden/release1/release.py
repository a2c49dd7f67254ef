"""Reading the recorded files, and serving a copy of the recorded database."""

import gzip
import json
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

import pytest

from commands.repository import CampaignRepository
from tests.support.servers import bearer
from web.app import create_app

RECORDED = Path(__file__).parent / "recorded"
SETTINGS = ("FATELOG_DB", "FATELOG_GM_TOKEN", "FATELOG_PUBLIC_URL")


@cache
def raw(name):
    return gzip.decompress((RECORDED / f"{name}.gz").read_bytes())


@cache
def stored(name):
    return json.loads(raw(f"{name}.json"))


def log(name):
    return raw(f"logs/{name}.jsonl")


def api(name):
    return f"/api/campaigns/{stored('manifest')['campaigns'][name]}"


def seat(who, name="table"):
    """Return the headers of a seat in that log's campaign."""
    return bearer(stored("manifest")["tokens"][name][who])


def cookie_header(cookies):
    return {"Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items())}


def copy_into(folder):
    (folder / "release1.db").write_bytes(raw("backup.db"))
    return f"sqlite:///{folder / 'release1.db'}"


@contextmanager
def opened(folder):
    """Yield a client that keeps no cookies, on a copy of the database."""
    with closing(CampaignRepository(copy_into(folder))) as repository:
        with pytest.MonkeyPatch.context() as patch:
            for name in SETTINGS:
                patch.delenv(name, raising=False)
            app = create_app(repository)
        yield app.test_client(use_cookies=False)
