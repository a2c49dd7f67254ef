"""Fixtures for every test: a database, and a campaign in it."""

import pytest

from commands.library import Library
from tests.support import Game

pytest_plugins = ["tests.databases", "tests.servers"]


@pytest.fixture
def db_url(tmp_path):
    return f"sqlite:///{tmp_path / 'fatelog.db'}"


@pytest.fixture
def library(db_url):
    library = Library(db_url)
    yield library
    library.close()


@pytest.fixture
def game(library):
    return Game(library)
