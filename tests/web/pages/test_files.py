import io

from werkzeug.http import parse_options_header

from tests.support import Game
from tests.support.logs import fight
from tests.support.servers import bearer


def upload(log, file_name="log.jsonl", **fields):
    return {"file": (io.BytesIO(log.encode()), file_name), **fields}


def test_a_download_holds_only_what_its_seat_may_see(game, client):
    seat, token = game.duel().seat("Kat")
    game.do("narrate", text="A trap", hidden=True)
    link = f"/c/{game.id}/files/log"

    assert client.get(link).text == game.log()
    assert client.get(link, headers=bearer(token)).text == client.get(f"{link}?players=1").text == game.log(seat)
    assert client.post(link, headers=bearer(token)).status_code == 403


def test_any_campaign_name_makes_a_safe_file_name(repository, client):
    game = Game(repository, '../Zoë’s "war"; 龍')
    header = client.get(f"/c/{game.id}/files/log").headers["Content-Disposition"]

    assert parse_options_header(header) == ("attachment", {"filename": "_Zoë_s_war_龍.jsonl"})


def test_the_gm_can_reveal_the_seed_as_they_download(game, client):
    fight(game, close=False)

    assert "Reveal the seed and download" in client.get(f"/c/{game.id}/files").text
    assert "dice.revealed" in client.post(f"/c/{game.id}/files/log").text
    assert "Reveal the seed and download" not in client.get(f"/c/{game.id}/files").text


def test_a_diverged_log_is_refused_and_a_copy_is_offered(game, repository, client):
    other = Game(repository, "Other").log()
    refused = client.post(f"/c/{game.id}/files", data=upload(other))
    copied = client.post("/import", data=upload(other, "Test.jsonl", copy="on"))

    assert (refused.status_code, "part at record 1," in refused.text, "as a copy" in refused.text) == (422, True, True)
    assert "as “Test (copy)”" in copied.text
