import io

from commands.files.log_import import MAX_UPLOAD_BYTES
from tests.support import command
from tests.support.logs import fight
from tests.support.servers import bearer


def test_a_log_is_imported_extended_and_refused_where_it_parts(game, client):
    for _ in range(2):
        game.send([command("narrate", text="Longer than an ordinary request may be.")] * 100)
    created = client.post("/api/import?name=Moved", data=game.log(), content_type="application/x-www-form-urlencoded")
    into = f"/api/campaigns/{created.json['id']}"
    extended = client.post(f"{into}/import", data={"file": (io.BytesIO(fight(game).log().encode()), "log.jsonl")})
    client.post(f"{into}/commands", json=command("narrate", text="There"))
    parting = game.state()["seq"] + 1
    game.do("narrate", text="Here")
    parted = client.post(f"{into}/import", data=game.log())

    assert (created.status_code, extended.status_code, extended.json["outcome"]) == (201, 200, "extended")
    assert (parted.status_code, parted.json["record"]) == (409, parting)
    assert client.post("/api/import?name=Moved&copy=1", data=game.log()).json["name"] == "Moved (copy)"


def test_a_player_may_verify_but_only_a_gm_may_import_and_only_the_host_a_new_campaign(game, client):
    (_, player), (_, gm) = fight(game).seat("Kat"), game.seat(gm=True)
    here, log = f"/api/campaigns/{game.id}", game.log()

    assert client.get(f"{here}/verify", headers=bearer(player)).json["dice"]["status"] == "passed"
    assert client.post(f"{here}/verify", data=log[1:], headers=bearer(player)).json["chain"]["record"] == 1
    assert client.post(f"{here}/import", data=log, headers=bearer(player)).status_code == 403
    assert client.post(f"{here}/import", data=log, headers=bearer(gm)).json["outcome"] == "unchanged"
    assert client.post("/api/import?name=Mine", data=log, headers=bearer(gm)).status_code == 403


def test_an_upload_past_the_limit_is_refused_unread(client):
    answer = client.post("/api/import?name=Big", environ_overrides={"CONTENT_LENGTH": str(MAX_UPLOAD_BYTES + 1)})

    assert (answer.status_code, "256 MiB" in answer.json["error"]) == (413, True)
