"""Each log of release 1 imports, verifies and plays on, and so does its campaign in the recorded database."""

from contextlib import closing

import pytest
from click.testing import CliRunner

from commands.repository import CampaignRepository
from tests.golden.release1 import release
from tests.golden.release1.values import differences
from tests.support.servers import bearer
from web.app import create_app
from web.cli import main

LOGS = list(release.stored("manifest")["campaigns"])
PASSED = {"chain": "passed", "dice": "passed", "rulings": "passed"}
PLAYING_ON = [
    {"do": "undo"},
    {"do": "redo"},
    {"do": "join", "name": "Newcomer", "side": "players"},
    {"do": "roll", "by": "Newcomer", "skill": "Notice"},
    {"do": "reveal_seed"},
]


@pytest.fixture(scope="module")
def empty(tmp_path_factory):
    """A client on a database of this release."""
    with closing(CampaignRepository(f"sqlite:///{tmp_path_factory.mktemp('empty') / 'fatelog.db'}")) as repository:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("FATELOG_GM_TOKEN", "the-main-gms-own-token")
            app = create_app(repository)
        yield app.test_client()


def check_verdicts(verified):
    assert {name: verified[name]["status"] for name in PASSED} == PASSED, verified


def play_on(client, api, headers):
    for command in PLAYING_ON:
        answer = client.post(f"{api}/commands", json=command, headers=headers)
        assert answer.status_code == 200, (command, answer.json)


@pytest.mark.parametrize("name", LOGS)
def test_a_released_log_imports_whole_passes_every_verdict_and_plays_on(empty, name):
    gm = bearer("the-main-gms-own-token")
    imported = empty.post(f"/api/import?name={name}", data=release.log(name), headers=gm)
    assert imported.status_code == 201, imported.json
    api = f"/api/campaigns/{imported.json['id']}"

    check_verdicts(imported.json["report"])
    assert empty.get(f"{api}/log", headers=gm).data == release.log(name)

    last = release.stored("states")[name][-1]
    assert list(differences(empty.get(f"{api}/state", headers=gm).json, last)) == []

    play_on(empty, api, gm)
    check_verdicts(empty.get(f"{api}/verify", headers=gm).json)


@pytest.mark.parametrize("name", LOGS)
def test_the_released_database_holds_each_log_and_knows_its_tokens(released, name):
    api = release.api(name)

    assert released.get(f"{api}/log", headers=release.seat("gm")).data == release.log(name)
    for who in release.stored("manifest")["tokens"][name]:
        status = released.get(f"{api}/state", headers=release.seat(who, name)).status_code
        assert status == (401 if who == "revoked" else 200), who


@pytest.mark.parametrize("name", LOGS)
def test_the_released_database_gives_the_same_state_after_every_request(released, name):
    for state in release.stored("states")[name]:
        found = released.get(f"{release.api(name)}/state?at={state['seq']}", headers=release.seat("gm")).json

        assert list(differences(found, state)) == [], state["seq"]


def test_the_released_database_rolls_on_with_the_seed_that_it_committed_to(tmp_path):
    api, gm = release.api("table"), release.seat("gm")
    with release.opened(tmp_path) as client:
        roll = {"do": "roll", "by": "Kat", "skill": "Notice"}
        assert client.post(f"{api}/commands", json=roll, headers=release.seat("kat")).status_code == 200
        play_on(client, api, gm)

        check_verdicts(client.get(f"{api}/verify", headers=gm).json)
        added = client.get(f"{api}/log", headers=gm).data.removeprefix(release.log("table"))
    assert b"commit_seed" not in added


def test_a_released_backup_is_restored_and_exported(tmp_path):
    def run(*words):
        runner = CliRunner(env=dict.fromkeys(release.SETTINGS))
        return runner.invoke(main, ["--db", f"sqlite:///{tmp_path / 'fatelog.db'}", *words])

    release.copy_into(tmp_path)

    assert run("restore", str(tmp_path / "release1.db"), "--keep-seeds").exit_code == 0
    assert run("export", "--campaign", "table").stdout_bytes == release.log("table")
