"""Replacing the main GM's token."""

from http.client import HTTPConnection

import pytest

from tests.commands.backups.helpers import Host
from tests.support.servers import bearer

pytestmark = pytest.mark.slow


@pytest.fixture
def db_url(any_db_url):
    return any_db_url


@pytest.mark.parametrize("way", ["command", "api"])
def test_a_new_link_shuts_out_the_old_one_and_its_stream_with_no_restart(serve, fatelog, way):
    gm = Host(server := serve())
    co_gm = gm.ask(f"{gm.api}/seats", {"gm": True})["token"]
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("GET", f"/c/{gm.campaign}/stream?view=table", headers=bearer(old := gm.token))
    stream = connection.getresponse()
    assert (stream.status, server.call("/api/gm-token", b"", co_gm)[0]) == (200, 403)

    if way == "api":
        gm.token = gm.ask("/api/gm-token", b"")["token"]
    else:
        link = fatelog("new-link", "--port", server.port).stdout.strip()
        gm.token = link.removeprefix(f"{server.url}/enter/")
    gm.do("narrate", text="Zyxqwv", hidden=True)

    assert b"Zyxqwv" not in stream.read()  # which ends
    connection.close()
    assert [server.call(f"{gm.api}/state", token=each)[0] for each in (old, gm.token, co_gm)] == [401, 200, 200]
    assert server.call(f"/enter/{old}", token="")[0] == 401
    server.stop()
    assert serve().printed_token == gm.token


def test_a_token_that_the_environment_sets_is_not_replaced_in_vain(server, fatelog):
    status, answer = server.call("/api/gm-token", b"")
    done = fatelog("new-link", token=server.gm_token)

    assert (status, "FATELOG_GM_TOKEN" in answer["error"]) == (422, True)
    assert (done.returncode, done.stdout, "FATELOG_GM_TOKEN" in done.stderr) == (1, "", True)


@pytest.mark.parametrize("any_db_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("token", ["x", "fifteen-letters", "x" + " " * 20])
def test_a_short_token_is_refused_before_anything_is_made(fatelog, tmp_path, token):
    done = fatelog("serve", "--port", "0", token=token)

    assert (done.returncode, "at least 16 characters" in done.stderr, list(tmp_path.iterdir())) == (1, True, [])
