import pytest
from msgspec.structs import replace

from importers import read
from importers.fit_to_campaign import Destination, Mend, candidates


@pytest.fixture
def fitted():
    """Read a text's characters as they would join a new campaign. Sheets are shown, so only marked secrets hide."""

    def fitted(text, destination=None, mends=()):
        found = read(text.encode()).found
        mends = [replace(each, sheet_hidden=bool(each.sheet_hidden)) for each in mends or [Mend()] * len(found)]
        prepared = candidates(found, mends, destination or Destination())
        assert [each.problem for each in prepared if each.problem] == []
        return prepared

    return fitted


@pytest.fixture
def one(fitted):
    def one(text, **more):
        (candidate,) = fitted(text, **more)
        return candidate

    return one
