"""Aspects, invokes and fate points."""

import pytest

from events.errors import Refused


@pytest.fixture
def duel(game):
    game.duel().do("join", name="Ren", side="players", skills={"Fight": 1}, aspects=["Field Medic"])
    return game


def shifts(game):
    return game.state()["pending"][0]["shifts"]


def exchange_blows(game):
    game.do("attack", by="Kat", target="Brute", skill="Fight", dice=0)
    game.do("defend", skill="Fight", dice=0)


def test_an_ally_invokes_for_the_attacker_but_cannot_reroll_for_them(duel):
    exchange_blows(duel)
    with pytest.raises(Refused, match="Only whoever rolled"):
        duel.do("invoke", by="Ren", aspect="Field Medic", effect="reroll")

    duel.do("invoke", by="Ren", aspect="field medic")

    assert (shifts(duel), duel["Ren"]["fate_points"]) == (3, 2)


def test_the_gm_raises_passive_opposition_from_the_pool(duel):
    duel.do("add_aspect", name="Slick Floor")
    duel.do("overcome", by="Kat", skill="Fight", difficulty=2, dice=0, hold=True)

    duel.do("invoke", by="GM", aspect="Slick Floor")

    assert (shifts(duel), duel.state()["gm_fate_points"]) == (-1, 1)


def test_the_defense_cannot_be_invoked_on_before_it_is_rolled(duel):
    duel.do("attack", by="Kat", target="Brute", skill="Fight", dice=0)

    with pytest.raises(Refused, match="not been rolled"):
        duel.do("invoke", by="Brute", aspect="All Muscle")


def test_cancelling_returns_every_kind_of_invoke_and_what_was_owed(duel):
    duel.do("add_aspect", name="Smoke", free_invokes=1, holder="Kat")
    duel.do("set_boosts", fighter="Kat", boosts=1)
    before = duel.state()
    exchange_blows(duel)
    for spent in ({"aspect": "Smoke"}, {"boost": True}, {"aspect": "All Muscle"}):
        duel.do("invoke", by="Kat", **spent)
    duel.do("invoke", by="Brute", aspect="Last Scout")
    assert (duel["Kat"]["owed"], duel["Brute"]["owed"]) == (1, 1)

    duel.do("cancel")

    assert (duel.state()["fighters"], duel.state()["gm_fate_points"]) == (before["fighters"], before["gm_fate_points"])


def test_a_free_invoke_and_a_boost_can_be_handed_over(duel):
    duel.do("add_aspect", name="Smoke", on="Brute", free_invokes=2, holder="Kat")
    duel.do("set_boosts", fighter="Kat", boosts=1)

    duel.do("hand_over", by="Kat", to="Ren", aspect="Smoke")
    duel.do("hand_over", by="Kat", to="Ren", boost=True)

    assert [(duel[who]["free_invokes"], duel[who]["boosts"]) for who in ("Kat", "Ren")] == [
        ({"Smoke": 1}, 0),
        ({"Smoke": 1}, 1),
    ]
    assert duel.state()["aspects"] == [{"name": "Smoke", "on": "Brute"}]


def test_with_no_attacker_anyone_on_the_other_side_has_the_free_invoke(duel):
    duel.hit("Brute", 2, consequences={"mild": "Dazed"})
    assert duel["Kat"]["free_invokes"] == duel["Ren"]["free_invokes"] == {"Dazed": 1}
    exchange_blows(duel)

    duel.do("invoke", by="Ren", aspect="Dazed")

    assert (duel["Kat"]["free_invokes"], duel["Ren"]["fate_points"]) == ({}, 3)


def test_a_compel_pays_one_and_costs_one_to_refuse(duel):
    duel.do("compel", fighter="Kat", aspect="Last Scout", text="She goes ahead alone")
    assert duel["Kat"]["fate_points"] == 4
    duel.do("set_points", fighter="Kat", points=1)
    duel.do("compel", fighter="Kat", aspect="Last Scout", accept=False)

    with pytest.raises(Refused, match="must be accepted"):
        duel.do("compel", fighter="Kat", aspect="Last Scout", accept=False)


def test_the_oppositions_concession_fills_the_next_pool(duel):
    duel.hit("Brute", 2, consequences={"mild": "Dazed"})
    duel.do("concede", by="Brute")
    duel.do("close")

    duel.do("open", name="Next")

    assert duel.state()["gm_fate_points"] == 2 + 2


def test_closing_clears_boosts_and_situation_aspects(duel):
    duel.do("add_aspect", name="Smoke", free_invokes=1, holder="players")
    duel.do("set_boosts", fighter="Kat", boosts=2)

    duel.do("close")

    assert (duel.state()["aspects"], duel["Kat"]["boosts"], duel["Kat"]["aspects"]) == ([], 0, ["Last Scout"])


def test_a_stunt_adds_its_bonus_only_when_ticked(duel):
    duel.do("edit", fighter="Kat", set={"stunts": [{"name": "Dead Eye"}]})
    with pytest.raises(Refused, match="Choose Dead Eye"):
        duel.do("attack", by="Kat", target="Brute", skill="Fight", stunts=["Lucky"])

    duel.do("attack", by="Kat", target="Brute", skill="Fight", dice=0, stunts=["dead eye"])
    duel.do("defend", difficulty=0)

    assert shifts(duel) == 5
