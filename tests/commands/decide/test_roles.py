import pytest

from events.errors import Refused
from projections.queries.turns import beaten_sides
from tests.support.in_memory import MemoryGame

GUN = [{"name": "Autogun", "rating": 3, "skill": "Shoot"}]


@pytest.fixture
def game():
    game = MemoryGame().duel()
    game.do("join", name="Truck", side="players", role="object", crew=["Kat"], weapons=GUN)
    game.do("join", name="Turret", side="opposition", role="hazard", skills={"Shoot": 2})
    game.do("join", name="Sarge", side="players", role="npc", aspects=["Gruff"], refresh=3)
    return game


@pytest.mark.parametrize(
    ("do", "fields", "refusal"),
    [
        ("hit", {"target": "Turret", "damage": 1}, "cannot be attacked"),
        ("attack", {"by": "Brute", "target": "Truck", "skill": "Provoke", "harm": "mental"}, "no mental harm"),
        ("attack", {"by": "Truck", "target": "Brute", "weapon": "Autogun"}, "takes no turn or action"),
        ("attack", {"by": "Sarge", "target": "Brute", "skill": "Shoot", "weapon": "Autogun"}, "has no weapon"),
        ("give_turn", {"to": "Truck"}, "takes no turn"),
        ("concede", {"by": "Turret"}, "cannot concede"),
        ("compel", {"fighter": "Sarge", "aspect": "Gruff"}, "no player character"),
        ("edit", {"fighter": "Kat", "set": {"crew": ["Sarge"]}}, "Only an object has a crew"),
        ("edit", {"fighter": "Truck", "set": {"crew": ["Turret"]}}, "cannot be among a crew"),
        ("edit", {"fighter": "Truck", "set": {"crew": ["Nobody"]}}, "no fighter named"),
        (
            "join",
            {"name": "Bees", "side": "opposition", "role": "hazard", "mob": {"size": 2, "quality": "fair"}},
            "Nameless",
        ),
    ],
)
def test_what_a_role_rules_out_is_refused(game, do, fields, refusal):
    with pytest.raises(Refused, match=refusal):
        game.do(do, **fields)


def test_each_role_has_its_own_tracks_slots_and_points(game):
    truck, turret = game["Truck"], game["Turret"]

    assert (truck["tracks"], list(truck["consequences"])) == ({"physical": "OO"}, ["mild", "moderate", "severe"])
    assert (turret["tracks"], turret["consequences"], truck["crew"]) == ({}, {}, ["Kat"])
    game.do("new_session")
    assert [game[name]["fate_points"] for name in ("Kat", "Sarge", "Truck")] == [3, 0, 0]


def test_a_weapon_brings_its_skill_and_a_shot_lands_though_its_vehicle_has_gone_down(game):
    game.do("attack", by="Kat", target="Brute", weapon="Autogun", dice=1)
    game.do("set_status", fighter="Truck", status="taken_out")
    game.send([{"do": "defend", "difficulty": 0}, {"do": "resolve"}])

    assert game.lines()[-4].startswith("Kat attacks Brute with Autogun. Shoot:")
    assert game.state()["pending"][0]["damage"] == 4
    with pytest.raises(Refused, match="has no weapon"):
        game.do("attack", by="Kat", target="Brute", skill="Shoot", weapon="Autogun")


def test_a_crew_defends_its_vehicle_without_taking_the_hit(game):
    game.do("attack", by="Brute", target="Truck", skill="Fight", dice=0)
    game.do("defend", by="Kat", skill="Drive", dice=0)

    assert game.state()["pending"][0]["target"] == "Truck"


def test_a_zone_attack_catches_an_object_and_not_a_hazard(game):
    game.do("map_zone", name="Yard")
    for name in ("Truck", "Turret"):
        game.do("set_zone", fighter=name, zone="Yard")

    game.do("attack", by="Brute", zone="Yard", skill="Fight", dice=0)

    assert [each["target"] for each in game.state()["pending"]] == ["Kat", "Truck"]  # its crew came along


def test_a_side_is_out_though_its_hazard_or_object_still_stands(game):
    assert beaten_sides(game.view.state) == []

    game.do("concede", by="Brute")

    assert beaten_sides(game.view.state) == ["opposition"]


def test_one_who_becomes_an_object_hands_the_turn_on_and_gets_a_place_again_later(game):
    game.do("next_turn")
    game.do("edit", fighter="Brute", set={"role": "object"})
    encounter = game.state()["encounter"]
    assert (encounter["turn"], encounter["order"]) == ("Turret", ["Kat", "Turret", "Sarge"])

    game.do("edit", fighter="Brute", set={"role": None})

    assert game.state()["encounter"]["order"] == ["Kat", "Brute", "Turret", "Sarge"]


def test_a_hidden_vehicle_shows_its_crews_player_neither_its_gun_nor_its_numbers(game):
    seat, _ = game.seat("Kat")
    game.do("hide", sheet="Truck")
    with pytest.raises(Refused, match=r"You can choose: attack unarmed\.$"):
        game.do("attack", seat=seat, by="Kat", target="Brute", skill="Shoot", weapon="Autogun")

    game.do("attack", by="Kat", target="Brute", weapon="Autogun", dice=1)
    game.send([{"do": "defend", "difficulty": 0}, {"do": "resolve"}])

    assert "damage.worked" not in game.log(seat)


def test_a_retired_fighter_leaves_the_crew(game):
    game.send([{"do": "leave", "fighter": "Kat"}, {"do": "retire", "fighter": "Kat"}])

    assert game["Truck"]["crew"] == []
