"""Cancelling returns what was spent on a roll, and takes back what it gave."""

import pytest

from events.errors import Refused
from tests.support import command


@pytest.fixture
def blast(game):
    """Kat attacks a zone that holds two foes, and pays for an invoke. Returns the two open attacks."""
    game.duel().do("join", name="Thug", side="opposition")
    game.do("map_zone", name="Hall")
    game.send([command("set_zone", fighter=name, zone="Hall") for name in ("Brute", "Thug")])
    game.do("attack", by="Kat", zone="Hall", skill="Fight", dice=0)
    attacks = [each["id"] for each in game.state()["pending"]]
    game.do("invoke", by="Kat", aspect="Last Scout", attack=attacks[0])
    return attacks


def test_an_invoke_on_a_zone_attack_returns_once_every_target_is_cancelled(game, blast):
    game.do("cancel", attack=blast[0])
    assert game["Kat"]["fate_points"] == 2

    game.do("cancel", attack=blast[1])
    assert game["Kat"]["fate_points"] == 3


def test_an_invoke_that_counted_against_one_target_stays_spent(game, blast):
    game.do("defend", attack=blast[0], difficulty=6)
    game.do("resolve", attack=blast[0])

    game.do("cancel", attack=blast[1])

    assert game["Kat"]["fate_points"] == 2


def test_a_traded_boost_goes_with_its_attack(game):
    game.duel().do("attack", by="Kat", target="Brute", skill="Fight", dice=0)
    game.do("defend", difficulty=0)
    game.do("resolve", boost=True)
    assert game["Kat"]["boosts"] == 1

    game.do("cancel")

    assert game["Kat"]["boosts"] == 0


def test_a_cancelled_repair_returns_the_tag(game):
    game.duel().do("edit", fighter="Kat", set={"shield": "light"})
    game.hit("Kat", 2, by="Brute", consequences={"shield": "Blown"})
    game.do("repair_shield", by="Kat", tagged=True, hold=True)
    assert game["Brute"]["free_invokes"] == {}

    game.do("cancel")

    assert game["Brute"]["free_invokes"] == {"Blown": 1}


def test_a_weapon_stays_on_the_sheet_until_its_attack_is_cancelled(game):
    game.duel().do("edit", fighter="Kat", set={"weapons": [{"name": "Gun", "rating": 3}]})
    game.do("attack", by="Kat", target="Brute", skill="Fight", weapon="Gun")

    with pytest.raises(Refused, match="open attack is made with Gun"):
        game.do("edit", fighter="Kat", set={"weapons": None})
    game.do("cancel")
    game.do("edit", fighter="Kat", set={"weapons": None})
