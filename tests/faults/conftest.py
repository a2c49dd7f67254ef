"""Faults are injected into real processes, on both databases unless a test names one."""

import pytest


@pytest.fixture
def db_url(any_db_url):
    return any_db_url


def pytest_itemcollected(item):
    """Mark every test in this folder as slow."""
    item.add_marker(pytest.mark.slow)
