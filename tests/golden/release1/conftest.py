import pytest

from tests.golden.release1 import release


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """A client on a copy of the recorded database, which the tests of one file share."""
    with release.opened(tmp_path_factory.mktemp("release1")) as client:
        yield client
