"""Compels that wait for an answer."""

import pytest

from commands.verify import PASSED
from events.errors import Forbidden, Refused
from tests.support.in_memory import MemoryGame
from tests.support.logs import checked, statuses


@pytest.fixture
def game():
    game = MemoryGame().duel()
    game.kat = game.seat("Kat")[0]
    return game


def points(game):
    return game["Kat"]["fate_points"], game.state()["gm_fate_points"], game.state()["compels"]


def test_refusing_costs_a_point_and_so_needs_one(game):
    game.do("fate_point", fighter="Kat", change=-2)
    game.do("offer_compel", fighter="Kat", aspect="Last Scout")
    game.do("answer_compel", game.kat, fighter="Kat", accept=False)
    assert points(game) == (0, 1, [])

    game.do("offer_compel", fighter="Kat", aspect="Last Scout")
    with pytest.raises(Refused, match="must be accepted"):
        game.do("answer_compel", game.kat, fighter="Kat", accept=False)


def test_the_gm_declines_a_players_own_compel_for_free(game):
    game.do("offer_compel", game.kat, fighter="Kat", aspect="Last Scout", text="I wander off")

    game.do("answer_compel", fighter="Kat", accept=False)

    assert points(game) == (3, 1, [])
    assert game.lines()[-2:] == [
        "Kat proposes to be compelled on “Last Scout”: I wander off.",
        "The compel of Kat on “Last Scout” is declined by the GM.",
    ]


@pytest.mark.parametrize(
    ("ending", "left"),
    [
        ({"do": "answer_compel", "fighter": "Brute", "accept": True}, (2, 2, [])),
        ({"do": "answer_compel", "fighter": "Brute", "accept": False}, (2, 0, [])),
        ({"do": "close"}, (3, 1, [])),
        ([{"do": "leave", "fighter": "Brute"}, {"do": "retire", "fighter": "Brute"}], (3, 1, [])),
    ],
    ids=["accepted", "refused", "closed", "retired"],
)
def test_a_point_paid_to_compel_another_comes_back_only_if_nobody_answered(game, ending, left):
    game.do("offer_compel", game.kat, fighter="Brute", aspect="All Muscle")

    game.send(ending)

    assert points(game) == left
    game.do("reveal_seed")
    assert statuses(checked(game.records())) == (PASSED,) * 3


def test_only_its_proposer_or_the_gm_withdraws_an_offer(game):
    game.do("offer_compel", fighter="Kat", aspect="Last Scout")
    game.do("offer_compel", game.kat, fighter="Brute", aspect="All Muscle")

    game.do("withdraw_compel", game.kat, fighter="Brute")

    with pytest.raises(Forbidden):
        game.do("withdraw_compel", game.kat, fighter="Kat")
    with pytest.raises(Refused, match="a compel to answer already"):
        game.do("offer_compel", fighter="Kat", aspect="Last Scout")


def test_an_offer_on_a_hidden_aspect_is_as_secret_as_that(game):
    game.do("add_aspect", name="Zyxqwv", hidden=True)
    game.do("offer_compel", fighter="Kat", aspect="Zyxqwv", text="Zyxqwv too")

    with pytest.raises(Refused, match="No compel is on offer"):
        game.do("answer_compel", game.kat, fighter="Kat", accept=True)
    assert game.state(game.kat)["compels"] == []
    game.do("offer_compel", game.kat, fighter="Kat", aspect="Last Scout")

    assert "Zyxqwv" not in game.log(game.kat) + "".join(game.lines(game.kat))
    assert "proposes to be compelled" in game.lines(game.kat)[-1]
    assert "on “Zyxqwv” is withdrawn" in game.lines()[-1]


def test_a_refusal_does_not_give_away_an_offer_on_an_aspect_that_has_left_a_hidden_sheet(game):
    game.do("add_aspect", name="Smoke")
    game.do("hide", sheet="Brute")
    game.do("offer_compel", fighter="Brute", aspect="All Muscle")
    game.do("edit", fighter="Brute", set={"aspects": []})

    game.do("offer_compel", game.kat, fighter="Brute", aspect="Smoke")

    assert game.state(game.kat)["compels"] == [{"fighter": "Brute", "aspect": "Smoke"}]


def test_a_paid_point_does_not_come_back_on_top_of_a_refresh(game):
    game.do("close")
    game.do("offer_compel", game.kat, fighter="Brute", aspect="All Muscle")

    game.do("new_session")

    assert (game["Kat"]["fate_points"], game.state()["compels"]) == (3, [])
