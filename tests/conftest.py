"""Fixtures for every test: a database, and a campaign in it."""

import logging
import random
import secrets
from types import SimpleNamespace

import pytest

from commands.repository import CampaignRepository
from projections.timeline import fallback
from tests.support import Game

pytest_plugins = ["tests.support.databases", "tests.support.servers"]


@pytest.fixture(autouse=True)
def seeded_dice(request, monkeypatch):
    """The seeds made in this process follow from the test's name, so random play is the same on every run."""
    seeded = SimpleNamespace(
        token_bytes=random.Random(request.node.name).randbytes, token_urlsafe=secrets.token_urlsafe
    )
    monkeypatch.setattr("events.store.vault.secrets", seeded)


@pytest.fixture(autouse=True)
def unworded():
    """The faults that were hidden behind a plain line. Any that a test leaves here fails it."""
    faults, handler = [], logging.Handler()
    handler.emit = lambda record: faults.append(handler.format(record))
    fallback.log.addHandler(handler)
    yield faults
    fallback.log.removeHandler(handler)
    assert not faults, faults[0]


@pytest.fixture
def db_url(tmp_path):
    return f"sqlite:///{tmp_path / 'fatelog.db'}"


@pytest.fixture
def repository(db_url):
    repository = CampaignRepository(db_url)
    yield repository
    repository.close()


@pytest.fixture
def game(repository):
    return Game(repository)
