import pytest

from tests.deciding import MemoryGame


@pytest.fixture
def game():
    """Deciders need no database."""
    return MemoryGame()
