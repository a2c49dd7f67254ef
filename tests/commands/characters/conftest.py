import pytest

from commands.files.characters import read
from commands.files.characters.fitting import Destination, candidates


@pytest.fixture
def fitted():
    """Each character of a text, as they would join a new campaign."""

    def fitted(text, destination=None, mends=()):
        prepared = candidates(read(text.encode()).found, mends, destination or Destination())
        assert [each.problem for each in prepared if each.problem] == []
        return prepared

    return fitted


@pytest.fixture
def one(fitted):
    def one(text, **more):
        (candidate,) = fitted(text, **more)
        return candidate

    return one
