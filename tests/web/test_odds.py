"""Odds through the API, the pages and the command line."""

import json

import pytest
from click.testing import CliRunner

from tests.support.servers import bearer
from web.cli import main


def run(line):
    return CliRunner().invoke(main, ["odds", *line.split()])


def test_the_command_line_prints_fractions():
    assert json.loads(run("--force 4 --toughness 3 --json").stdout)["damage"] == {
        "0": "10/27", "1": "7/27", "2": "2/9", "3": "1/9", "4": "1/27",
    }  # fmt: skip
    assert "deals 1 + 3 dice: 1.19 on average." in run("--force 4 --toughness 3").stdout


def test_flags_and_query_arguments_ask_the_same(client):
    printed = run("--force 6 --toughness 3 --piercing 1 --hardened 2 --blow-through --not-a-scratch --json").stdout

    sent = client.get("/api/odds?force=6&toughness=3&piercing=1&hardened=2&options=blow_through,not_a_scratch").json
    assert json.loads(printed) == sent == {"damage": {"5": "1"}, "mean": "5", "static": 5, "dice": 0}


def test_a_value_out_of_range_gets_the_same_sentence_everywhere(client):
    message, query = "Force must be from 0 to 60.", "odds?force=1000&toughness=3"
    printed, sent, page = run("--force 1000 --toughness 3"), client.get(f"/api/{query}"), client.get(f"/{query}")

    assert (printed.exit_code, sent.status_code, page.status_code) == (1, 422, 422)
    assert message in printed.stderr and message == sent.json["error"] and message in page.text


@pytest.mark.parametrize(
    ("query", "status"),
    [("force=x", 400), ("a=wings", 422), ("force=60&toughness=60", 200), ("force=&toughness=", 200)],
)
def test_the_page_keeps_its_form_whatever_was_typed(client, query, status):
    page = client.get(f"/odds?{query}")

    assert page.status_code == status
    assert 'name="toughness"' in page.text


def test_the_attack_form_and_the_api_give_a_seat_the_same_odds(client, game):
    game.duel().do("hide", sheet="Brute")
    player = bearer(game.seat("Kat")[1])
    query = "odds?by=Kat&target=Brute&skill=Fight&weapon=&harm=physical&bonus=&defense="

    sent = client.get(f"/api/campaigns/{game.id}/{query}", headers=player).json
    shown = client.get(f"/c/{game.id}/{query}", headers=player).text

    assert (sent["hit"], sent["defense"], sent["hidden_sheets"]) == ("682/729", "Athletics", ["Brute"])
    assert "94% to hit" in shown and "Brute’s sheet is hidden" in shown


def test_the_odds_assume_the_skill_that_the_target_last_defended_with(client, game):
    game.duel().do("attack", by="Kat", target="Brute", skill="Fight", dice=0)
    game.do("defend", skill="Physique", dice=0)
    query = "odds?by=Kat&target=Brute&skill=Fight"

    assert client.get(f"/api/campaigns/{game.id}/{query}").json["defense"] == "Physique"
    assert client.get(f"/c/{game.id}/{query}&also=Kat").text == ""


@pytest.mark.parametrize(
    "junk", ["by=", "target=Kat", "target=f:999", "bonus=lots", "bonus=99", "harm=social", "weapon=Axe", "stunts=%00"]
)
def test_a_half_filled_attack_form_gets_no_odds_and_no_error(client, game, junk):
    game.duel()
    query = f"odds?{junk}&by=Kat&target=Brute&skill=Fight"

    shown = client.get(f"/c/{game.id}/{query}")

    assert (shown.status_code, shown.text) == (200, "")
    assert client.get(f"/api/campaigns/{game.id}/{query}").status_code in (400, 422)
