"""A contest that is in sight, against someone who is not."""

import pytest

from tests.support.routes import SECRETS, every_answer
from tests.support.servers import bearer

LEG = [
    {"do": "overcome", "by": "Kat", "skill": "Drive", "opponent": "Zyxqwv", "contest": "Chase", "dice": 0},
    {"do": "defend", "skill": "Zyxqwving", "dice": 1},
    {"do": "invoke", "by": "Zyxqwv", "aspect": "Zyxqwv’s own"},
    {"do": "resolve"},
]


@pytest.mark.parametrize("steps", [1, 3, 4])
def test_every_page_draws_a_leg_against_someone_hidden_and_keeps_the_secret(app, client, game, steps):
    _, token = game.duel().seat("Kat")
    game.do("join", name="Zyxqwv", side="opposition", hidden=True, skills={"Zyxqwving": 1}, aspects=["Zyxqwv’s own"])
    game.do("start_contest", name="Chase")
    game.send(LEG[:steps])

    answers = {address: answer for _, address, answer in every_answer(app, client, game, token, stride=3)}

    assert [key for key, each in answers.items() if each.status_code >= 500 or SECRETS.search(each.text)] == []
    assert "Kat vies with someone unseen" in answers[f"/c/{game.id}?"].text


def test_a_player_is_told_who_starts_a_leg_against_someone_unseen(client, game):
    _, token = game.duel().seat("Kat")
    game.do("start_contest", name="Chase")
    game.do("hide", fighter="Brute")
    (contest,) = game.view.state.contests

    menu = client.get(f"/c/{game.id}/menu/contest?contest={contest}", headers=bearer(token)).text

    assert "The GM starts the next leg." in menu and "Brute" not in menu
