import pytest

from tests.support.in_memory import MemoryGame


@pytest.fixture
def game():
    """Deciders need no database."""
    return MemoryGame()
