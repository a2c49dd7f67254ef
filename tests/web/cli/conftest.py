import pytest
from click.testing import CliRunner

from web.cli import main


@pytest.fixture
def run(db_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, db=db_url, stdin=None):
        return CliRunner().invoke(main, ["--db", db, *arguments], stdin, catch_exceptions=False, color=True)

    return run
