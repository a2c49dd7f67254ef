"""What each release stored opens whole in this one.

A version is three files in `formats/`: an export, a backup of the database that it came from, and some of its states,
one a line. They are never edited: a new kind of event or a new schema adds another three.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from commands.files.log_import import import_log
from commands.repository import CampaignRepository
from commands.verify import PASSED, verify
from events.log.kinds import KINDS
from tests.support import Game
from tests.support.logs import statuses
from tests.support.servers import bearer
from web.app import create_app

FORMATS = Path(__file__).parent / "formats"
VERSIONS = sorted(path.stem for path in FORMATS.glob("*.db"))
SEAT_TOKEN = "a-golden-seat"  # Kat's


def lines_of(name):
    return (FORMATS / name).read_text(encoding="utf-8").splitlines()


def holds(found, stored):
    """A later release may add fields to the state, but not change or drop one."""
    if isinstance(stored, dict) and stored and isinstance(found, dict):
        return all(key in found and holds(found[key], value) for key, value in stored.items())
    if isinstance(stored, list) and isinstance(found, list):
        return len(found) == len(stored) and all(map(holds, found, stored))
    return found == stored


def check_whole_and_playable(game, version):
    assert game.log().splitlines() == lines_of(f"{version}.jsonl")
    for stored in map(json.loads, lines_of(f"{version}.states.jsonl")):
        assert holds(game.state(at=stored["seq"]), stored), stored["seq"]

    game.do("roll", by="Kat", skill="Notice")
    game.do("reveal_seed")
    assert statuses(verify(game.log().splitlines())) == (PASSED, PASSED, PASSED)


def test_every_kind_of_event_is_in_a_golden_log():
    records = [json.loads(line) for version in VERSIONS for line in lines_of(f"{version}.jsonl")]

    assert {(each["kind"], each["v"]) for each in records} >= {(name, kind.version) for name, kind in KINDS.items()}


@pytest.mark.parametrize("version", VERSIONS)
def test_a_golden_log_imports_and_plays_on(any_db_url, version):
    with closing(CampaignRepository(any_db_url)) as repository, (FORMATS / f"{version}.jsonl").open("rb") as log:
        import_log(repository, log, "Golden")

        check_whole_and_playable(Game(repository, campaign_id=repository.find("Golden").id), version)


@pytest.mark.parametrize("version", VERSIONS)
def test_a_golden_database_opens_with_its_seats_and_plays_on(tmp_path, version):
    with closing(CampaignRepository(f"sqlite:///{shutil.copy(FORMATS / f'{version}.db', tmp_path)}")) as repository:
        game = Game(repository, campaign_id=repository.find("Golden").id)

        check_whole_and_playable(game, version)
        client = create_app(repository).test_client()
        for page in ("", "/replay", "/audit", "/recap?scope=campaign"):
            assert client.get(f"/c/{game.id}{page}", headers=bearer(SEAT_TOKEN)).status_code == 200
